#!/usr/bin/env bash
# Applies deploy/kubernetes to a control plane of its own on loopback, which has no node and so runs no container.
# Needs etcd, kube-apiserver, kube-controller-manager, kubectl and openssl on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(mktemp -d)
started=()
trap 'kill -KILL "${started[@]}" 2>/dev/null; wait 2>/dev/null; rm -rf "$folder"' EXIT
export KUBECONFIG=$folder/config

start() {
  "$@" >"$folder/$1.log" 2>&1 &
  started+=($!)
}
free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'
}
eventually() {
  for _ in {1..120}; do "$@" >/dev/null 2>&1 && return || sleep 1; done
  tail -n 5 "$folder"/*.log
  "$@"
}

etcd=http://127.0.0.1:$(free_port)
port=$(free_port)
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >"$folder/tokens.csv"
openssl genrsa -out "$folder/accounts.key" 2048 2>/dev/null

start etcd --data-dir "$folder/etcd" --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
  --listen-peer-urls "http://127.0.0.1:$(free_port)"
start kube-apiserver --etcd-servers "$etcd" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
  --secure-port "$port" --endpoint-reconciler-type none --cert-dir "$folder" --token-auth-file "$folder/tokens.csv" \
  --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer check \
  --service-account-key-file "$folder/accounts.key" --service-account-signing-key-file "$folder/accounts.key"
eventually test -s "$folder/apiserver.crt"
{
  kubectl config set-cluster check --server "https://127.0.0.1:$port" --certificate-authority "$folder/apiserver.crt"
  kubectl config set-credentials admin --token "$token"
  kubectl config set-context check --cluster check --user admin
  kubectl config use-context check
} >/dev/null
eventually kubectl get --raw /readyz
start kube-controller-manager --kubeconfig "$KUBECONFIG" --secure-port 0 --leader-elect=false \
  --controllers statefulset-controller,serviceaccount-controller

kubectl version
kubectl label namespace default pod-security.kubernetes.io/{enforce,warn}=restricted
kubectl apply --kustomize deploy/kubernetes --server-side --validate=strict --warnings-as-errors
# A pod's own fields are fully checked only when its controller creates it.
eventually kubectl get pod studio-0 redis-0 replica-0
kubectl get pods,persistentvolumeclaims

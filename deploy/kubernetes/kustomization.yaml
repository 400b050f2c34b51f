apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - studio.yaml
  - redis.yaml
  - replicas.yaml
images:
  # Set these to where you pushed the image.
  - name: behavior-studio
    newName: behavior-studio
    newTag: latest

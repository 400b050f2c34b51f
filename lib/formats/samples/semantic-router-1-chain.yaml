router_type: chain
confidence_threshold: null
calibrator: null
routers:
- router_type: merge
  confidence_threshold: null
  calibrator: null
  weights:
  - 1.0
  - 1.0
  routers:
  - router_type: indexed
    encoder:
      type: local
      name: sentence-transformers/all-MiniLM-L6-v2
    sparse_encoder: null
    alpha: 0.7
    top_k: 5
    aggregation: mean
    index:
      type: local
    confidence_threshold: 0.5
    calibrator: null
    refresh_interval: null
    routes:
    - name: delivery
      utterances:
      - where is my parcel
      - has it shipped yet?
      - ¿dónde está mi pedido?
      description: Orders on their way.
      confidence_threshold: 0.42
      metadata: {}
    - name: helpline
      utterances:
      - '988'
      - 'no'
      - I need to talk to someone
      description: null
      confidence_threshold: null
      metadata:
        team: care
  - router_type: indexed
    encoder:
      type: local
      name: sentence-transformers/all-MiniLM-L6-v2
    sparse_encoder: null
    alpha: 0.7
    top_k: 5
    aggregation: max
    index:
      type: local
    confidence_threshold: null
    calibrator: null
    refresh_interval: null
    routes:
    - name: delivery
      utterances:
      - where is my parcel
      - has it shipped yet?
      - ¿dónde está mi pedido?
      description: Orders on their way.
      confidence_threshold: 0.42
      metadata: {}
    - name: helpline
      utterances:
      - '988'
      - 'no'
      - I need to talk to someone
      description: null
      confidence_threshold: null
      metadata:
        team: care
- router_type: decision
  model:
    type: typesafe
    name: jev-latest
  instructions: Pick the team that should answer.
  confidence_threshold: null
  calibrator: null
  routes:
  - name: delivery
    utterances:
    - where is my parcel
    - has it shipped yet?
    - ¿dónde está mi pedido?
    description: Orders on their way.
    confidence_threshold: 0.42
    metadata: {}
  - name: helpline
    utterances:
    - '988'
    - 'no'
    - I need to talk to someone
    description: null
    confidence_threshold: null
    metadata:
      team: care

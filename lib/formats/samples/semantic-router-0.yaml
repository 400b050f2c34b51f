encoder_name: sentence-transformers/all-MiniLM-L6-v2
encoder_type: huggingface
routes:
- description: Orders on their way.
  function_schemas: null
  llm: null
  metadata: {}
  name: delivery
  score_threshold: 0.42
  utterances:
  - where is my parcel
  - has it shipped yet?
  - "\xBFd\xF3nde est\xE1 mi pedido?"
- description: null
  function_schemas:
  - description: Places a call
    name: call
    output: None
    signature: '(number: str)'
  llm: null
  metadata:
    team: care
  name: helpline
  score_threshold: null
  utterances:
  - '988'
  - 'no'
  - I need to talk to someone

- id: axiomlens-check
  name: axiomlens check
  description: Check ontologies for contradictions, editorial faults and failed competency questions.
  entry: axiomlens check
  language: python
  files: (\.(obo|owl|ofn|omn|owx|ttl|rdf)|(^|/)axiomlens\.toml|questions\.toml)$
  exclude: -idranges\.owl$
  require_serial: true

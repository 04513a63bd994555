# For the rules that parse, encode or run LambdaG.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch >=2.6,<3
  - pytorch_geometric >=2.6
  - spacy >=3.8,<3.9
  - transformers >=4.56
  - filelock
  - nltk >=3.9.1
  - numpy >=2
  - platformdirs
  - py-rattler
  - pyarrow >=18
  - pydantic >=2.10
  - safetensors
  - scikit-learn >=1.6
  - scipy
  - tqdm
  - unidecode
  - zstandard
  - pip
  - pip:
      - py3langid>=0.3,<0.4
      - lambdag>=0.2,<0.3
      - posnoise>=0.0.4,<0.1
      - wordfreq>=3.1,<4

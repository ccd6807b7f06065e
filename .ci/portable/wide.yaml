# Large enough for whole tiles, for products that leave out zeros, and for one run to use several cores.
extends: _base.yaml
dataset:
  builtin: digits
split:
  validation: 0.1
  test: 0.6
model:
  hidden: [131, 70]
  activation: relu
training:
  optimizer: adam
  batch_size: 150
stop:
  max_epochs: 1

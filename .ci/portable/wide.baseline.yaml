# Written by `percept check --update`.
format: 1
version: 0.1.0
best: default
judged: test.log_loss
metrics:
  epochs: 1
  test.accuracy: 0.247681
  test.auc: 0.667047
  test.average_precision: 0.263311
  test.balanced_accuracy: 0.247966
  test.error: 0.169843
  test.f1: 0.238453
  test.log_loss: 2.33258
  test.loss: 2.33258
  train.log_loss: 2.25337
  validation.log_loss: 2.38001
scores: [2.33258]
spec:
  dataset.builtin: digits
  dataset.categorical: '[]'
  dataset.drop: '[]'
  dataset.scale: standard
  metric: log_loss
  model.activation: relu
  model.bias: true
  model.dropout: 0
  model.hidden: '[131, 70]'
  model.init: he
  model.output_activation: softmax
  model.precision: float32
  model.type: mlp
  refit: false
  repeats: 1
  seed: 7
  split.test: 0.6
  split.validation: 0.1
  stop.max_epochs: 1
  stop.min_delta: 0
  stop.patience: 30
  stop.target_error: off
  tolerance: 0.01
  training.batch_size: 150
  training.beta1: 0.9
  training.beta2: 0.999
  training.class_weight: none
  training.clip_norm: off
  training.epsilon: 1.0e-08
  training.label_smoothing: 0
  training.learning_rate: 0.001
  training.loss: cross_entropy
  training.optimizer: adam
  training.reduction: mean
  training.schedule: constant
  training.shuffle: true
  training.weight_decay: 0
data: 94f593464a4f09fc9cdb6ac02d3d947901f885e05c4eeab789e7748e54b3595b
settings:
  - name: default
    weights_sha256: 0d52e8914396100c97ed843b6ef29d1ba1da9be0b90b433db2525d7bbf4ce7b4

"""The lesson headings that feedback links to. A test finds each of them in its lesson."""

from course_utils.checking.verdict import Section

ARRAYS = Section("00_start_here", "Arrays")
SHAPES = Section("00_start_here", "Shapes")
TOTALS = Section("00_start_here", "Totals and means")
FUNCTIONS = Section("00_start_here", "Writing a function")

RULES = Section("01_supervised_vs_unsupervised", "Rules or examples")
SUPERVISED = Section("01_supervised_vs_unsupervised", "Supervised learning")
CLASSIFICATION = Section("01_supervised_vs_unsupervised", "Classification")
UNSUPERVISED = Section("01_supervised_vs_unsupervised", "Unsupervised learning")
ANOMALIES = Section("01_supervised_vs_unsupervised", "Anomaly detection")
REDUCTION = Section("01_supervised_vs_unsupervised", "Dimensionality reduction")
FIVE_KINDS = Section("01_supervised_vs_unsupervised", "Telling the five apart")

TRAINING_SET = Section("02_model", "The training set")
MODEL = Section("02_model", "A line as a model")
PREDICTIONS = Section("02_model", "Predictions and targets")
THETA = Section("02_model", "The older notation")

SQUARE = Section("03_cost", "Why square")
DIVIDE = Section("03_cost", "Why divide by m")
HALF = Section("03_cost", "Why the half")
COST = Section("03_cost", "The cost function")
MAP = Section("03_cost", "A map of every line")
GRID = Section("03_cost", "Why not try every line")

SLOPE = Section("04_gradient_descent", "Measuring a slope")
DOWNHILL = Section("04_gradient_descent", "Which way is downhill")
GRADIENT = Section("04_gradient_descent", "The gradient")
STEP = Section("04_gradient_descent", "One step")
AT_ONCE = Section("04_gradient_descent", "Both at once")
LOOP = Section("04_gradient_descent", "The whole loop")
CONVEX = Section("04_gradient_descent", "One valley or many")

TOO_SMALL = Section("05_learning_rate", "Too small")
TOO_LARGE = Section("05_learning_rate", "Too large")
SHRINKING = Section("05_learning_rate", "Steps shrink by themselves")
CURVES = Section("05_learning_rate", "Reading a cost curve")
CHOOSING = Section("05_learning_rate", "Choosing a learning rate")
STOPPING = Section("05_learning_rate", "When to stop")

OWN_LOOP = Section("06_training", "Your training loop")
SCALING = Section("06_training", "Scale the feature")
NEW_INPUT = Section("06_training", "A house it has not seen")
UNITS = Section("06_training", "Back to square feet")
JUDGING = Section("06_training", "Is the model any good")

"""What the page ``weight-decay`` claims, in both languages."""

PENALTY_IS_DECAY = (
    "<<Penalty and decay give the same step. || "
    "Strafterm und Weight Decay ergeben denselben Schritt.>>"
)
BEST_PENALTY_LIES_BETWEEN = (
    "<<The training error rises with λ; the validation error has an inner minimum. || "
    "Der Trainingsfehler steigt mit λ, der Validierungsfehler hat ein inneres Minimum.>>"
)
ONLY_LASSO_ON_AXIS = "<<Only the lasso lands on an axis. || Nur das Lasso landet auf einer Achse.>>"
PATHS_AGREE = (
    "<<Our paths equal scikit-learn's. || "
    "Unsere Pfade stimmen mit denen von scikit-learn überein.>>"
)
ONLY_LASSO_IS_SPARSE = (
    "<<Ridge sets no weight to zero, the lasso finally all. || "
    "Ridge setzt kein Gewicht auf null, das Lasso schließlich alle.>>"
)
LASSO_SUITS_FEW_FEATURES = (
    "<<If few features matter, the best lasso beats the best ridge regression. || "
    "Zählen nur wenige Merkmale, schlägt das beste Lasso die beste Ridge-Regression.>>"
)
ADAM_RESCALES_L2 = (
    "<<Under Adam the L2 penalty depends on the gradient's size; AdamW's decay does not. || "
    "Bei Adam hängt der L2-Strafterm von der Größe des Gradienten ab, der Zerfall bei AdamW "
    "nicht.>>"
)
ADAM_L2_IS_NOT_ADAMW = (
    "<<Adam with L2 takes a different step from AdamW, in both libraries. || "
    "Adam mit L2 macht in beiden Bibliotheken einen anderen Schritt als AdamW.>>"
)
MIDDLE_IS_BEST = (
    "<<A middling decay is best; too much underfits. || "
    "Ein mittleres Weight Decay ist am besten, zu viel führt zu Underfitting.>>"
)
DECAY_CURBS_MEMORIZATION = (
    "<<Decay lowers the norm and the memorization. || "
    "Weight Decay senkt die Norm und bremst das Auswendiglernen.>>"
)
BIAS_IS_SPARED = (
    "<<The weight decays, and the bias is spared. || "
    "Das Gewicht schrumpft, der Bias bleibt verschont.>>"
)
STEPS_AS_BY_HAND = (
    "<<The printed steps are those calculated by hand. || "
    "Die ausgegebenen Schritte sind die von Hand berechneten.>>"
)

"""What the page ``early-stopping`` claims, in both languages."""

LEARNS_BY_HEART = (
    "<<The network learns its training data by heart. || "
    "Das Netz lernt seine Trainingsdaten auswendig.>>"
)
VALIDATION_LOSS_RISES = (
    "<<The validation loss rises again. || Der Validierungsverlust steigt wieder.>>"
)
STOPPING_HELPS = (
    "<<Early stopping lowers the validation error. || "
    "Early Stopping senkt die Validierungsfehlerrate.>>"
)
TRUE_LABELS_FIRST = (
    "<<True labels are learned before wrong ones. || "
    "Richtige Labels werden vor den falschen gelernt.>>"
)
NORM_GROWS = (
    "<<In every run, the weight norm grows with every epoch. || "
    "In jedem Lauf wächst die Norm der Gewichte mit jeder Epoche.>>"
)
MIDDLE_MODEL_PREDICTS_BEST = (
    "<<More weights fit better, but the middle model predicts best. || "
    "Mehr Gewichte passen besser, aber das mittlere Modell sagt am besten voraus.>>"
)
SAME_WEIGHTS_RESTORED = (
    "<<NumPy and PyTorch restore the same weights. || "
    "NumPy und PyTorch stellen dieselben Gewichte wieder her.>>"
)
BEST_EPOCH_DEPENDS_ON_RATE = (
    "<<The best epoch depends on the learning rate. || "
    "Die beste Epoche hängt von der Lernrate ab.>>"
)
BEST_OF_MANY_IS_OPTIMISTIC = (
    "<<The best of many measured errors is too optimistic. || "
    "Der beste von vielen gemessenen Fehlern ist zu optimistisch.>>"
)
BEST_CURVE_LIES_BETWEEN = (
    "<<The best curve is neither the first nor the last. || "
    "Die beste Kurve ist weder die erste noch die letzte.>>"
)
TRUE_LABELS_NEED_NO_STOP = (
    "<<With true labels, stopping hardly changes the error. || "
    "Bei richtigen Labels ändert der Abbruch die Fehlerrate kaum.>>"
)
STOPS_AS_BY_HAND = (
    "<<The code stops at the epochs that counting by hand gives. || "
    "Der Code bricht in den Epochen ab, die das Abzählen von Hand ergibt.>>"
)

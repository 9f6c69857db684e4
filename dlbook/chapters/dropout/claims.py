"""What the page ``dropout`` claims, in both languages."""

LESS_DEPENDENT_ON_UNITS = (
    "<<Trained with dropout, the network depends less on single units. || "
    "Mit Dropout trainiert hängt das Netz weniger von einzelnen Neuronen ab.>>"
)
LIBRARIES_AGREE = (
    "<<Both libraries agree in value and gradient; evaluation mode changes nothing. || "
    "Beide Bibliotheken stimmen in Wert und Gradient überein; der Auswertungsmodus ändert nichts.>>"
)
OWN_MASK_PER_EXAMPLE = (
    "<<Each example has its own mask, also under no_grad. || "
    "Jedes Beispiel hat seine eigene Maske, auch unter no_grad.>>"
)
ENSEMBLE_TIES = (
    "<<One thinned network is worse than the full one; the mean of many is about as good. || "
    "Ein ausgedünntes Netz ist schlechter als das volle, das Mittel vieler etwa gleich gut.>>"
)
GAP_CLOSES = "<<The gap closes as p grows. || Die Lücke schließt sich mit wachsendem p.>>"
MIDDLE_IS_BEST = (
    "<<A middling p gives the lowest validation error. || "
    "Ein mittleres p liefert den kleinsten Validierungsfehler.>>"
)
SIMULATION_FOLLOWS_PENALTY = (
    "<<The simulation follows the penalty formula. || "
    "Die Simulation folgt der Formel für den Strafterm.>>"
)
DISAGREEMENT_MARKS_ERRORS = (
    "<<Errors gather where the thinned networks disagree. || "
    "Fehler häufen sich, wo die ausgedünnten Netze uneinig sind.>>"
)
DROPOUT_EVENS_WEIGHTS = (
    "<<Dropout evens out weights that cancel, as the penalty does, and lowers the test error. || "
    "Dropout glättet wie der Strafterm gegenläufige Gewichte und senkt den Testfehler.>>"
)

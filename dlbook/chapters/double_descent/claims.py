"""What the page ``double-descent`` claims, in both languages."""

PEAK_AT_THRESHOLD = (
    "<<Test error and weight norm peak at as many features as examples. || "
    "Testfehler und Gewichtsnorm sind bei so vielen Merkmalen wie Beispielen am größten.>>"
)
WIDEST_IS_BEST = (
    "<<The widest model beats every model below the threshold. || "
    "Das breiteste Modell schlägt jedes Modell unterhalb der Schwelle.>>"
)
EXACT_FROM_THRESHOLD = (
    "<<The fit is exact from the threshold on; the training error rate reaches zero earlier. || "
    "Ab der Schwelle ist die Anpassung exakt; die Trainingsfehlerrate ist schon früher null.>>"
)
SMALL_POLYNOMIAL_IS_BEST = (
    "<<The polynomials peak at 12 coefficients, and a small one stays best. || "
    "Die Polynome haben ihre Spitze bei 12 Koeffizienten, und ein kleines bleibt das beste.>>"
)
DESCENT_FINDS_SHORTEST = (
    "<<Gradient descent from zero reaches the minimum-norm solution. || "
    "Der Gradientenabstieg erreicht von null aus die Lösung minimaler Norm.>>"
)
SCALED_FIT_IS_TAME = (
    "<<The large polynomial passes through every point and stays near the curve. || "
    "Das große Polynom geht durch jeden Punkt und bleibt nahe der Kurve.>>"
)
RIDGE_REMOVES_PEAK = "<<Ridge removes the peak. || Ridge beseitigt die Spitze.>>"
WIDER_IS_NO_WORSE = (
    "<<With λ = 100, no step to a wider model costs a percentage point on average. || "
    "Mit λ = 100 kostet kein Schritt zu einem breiteren Modell im Mittel einen Prozentpunkt.>>"
)
RIDGE_SPARES_WIDEST = (
    "<<The penalty hardly changes the widest model's error. || "
    "Am Fehler des breitesten Modells ändert der Strafterm kaum etwas.>>"
)
SIMULATION_FOLLOWS_THEORY = (
    "<<The simulation follows the theory on both sides. || "
    "Die Simulation folgt der Theorie auf beiden Seiten.>>"
)
SIGNAL_DECIDES_SIZE = (
    "<<The largest model is best for an even signal, a small one for an ordered signal. || "
    "Bei gleichmäßigem Signal ist das größte Modell am besten, bei geordnetem ein kleines.>>"
)
RISK_RISES_AGAIN = (
    "<<The largest model has the same risk on both tasks; on the second, the risk turns upward "
    "again. || "
    "Das größte Modell hat in beiden Aufgaben dasselbe Risiko; in der zweiten steigt es wieder "
    "an.>>"
)
MORE_DATA_HURTS = (
    "<<More data hurts at the threshold, but not with ridge. || "
    "An der Schwelle schaden mehr Daten, mit Ridge aber nicht.>>"
)

"""What the page ``augmentation`` claims, in both languages."""

TILTED_DIGITS_FAIL = (
    "<<Without a remedy, the network fails on tilted digits. || "
    "Ohne Gegenmittel versagt das Netz bei geneigten Ziffern.>>"
)
ALL_WAYS_HELP = (
    "<<All three ways help on rotated and scaled digits. || "
    "Alle drei Wege helfen bei gedrehten und skalierten Ziffern.>>"
)
LEARNED_INVARIANCE_FADES = (
    "<<Learned invariance fades outside the trained range; preprocessing reaches further. || "
    "Gelernte Invarianz lässt außerhalb des trainierten Bereichs nach; die Vorverarbeitung reicht "
    "weiter.>>"
)
STRAIGHTENING_ALIGNS = (
    "<<Straightening makes two poses of a digit nearly equal. || "
    "Das Aufrichten macht zwei Lagen einer Ziffer fast gleich.>>"
)
LIBRARIES_AGREE = (
    "<<NumPy and PyTorch transform images alike. || "
    "NumPy und PyTorch transformieren Bilder gleich.>>"
)
HALF_TURNS_HARM = (
    "<<Half turns confuse 6 and 9 and raise the error; rare ones do less harm. || "
    "Halbe Drehungen vermischen 6 und 9 und erhöhen den Fehler; seltene schaden weniger.>>"
)
CONFUSION_IS_LIMITED = (
    "<<The confusion stays far below a coin toss. || "
    "Die Verwechslung bleibt weit seltener als bei einem Münzwurf.>>"
)
HARM_OUTLASTS_CONFUSION = (
    "<<If 6 and 9 stay upright, their confusion vanishes, but most of the harm remains. || "
    "Bleiben 6 und 9 aufrecht, verschwindet ihre Verwechslung, der größere Teil des Schadens aber "
    "nicht.>>"
)
AUGMENTING_FIRST_LEAKS = (
    "<<Augmenting before the split makes even random labels look learnable. || "
    "Augmentation vor dem Aufteilen lässt selbst zufällige Labels lernbar erscheinen.>>"
)
EVERY_REMEDY_HELPS = (
    "<<Every remedy beats the untuned network. || "
    "Jedes Gegenmittel schlägt das nicht abgestimmte Netz.>>"
)
GENERIC_REMEDIES_TIE = (
    "<<A tuned rate, stopping, decay and dropout end close together. || "
    "Abgestimmte Lernrate, Early Stopping, Weight Decay und Dropout liegen nahe beieinander.>>"
)
TUNING_LOWERS_RATE = "<<Tuning lowers the learning rate. || Die Abstimmung senkt die Lernrate.>>"
AUGMENTATION_WINS = (
    "<<Augmentation, alone or in the combination, beats every method without it. || "
    "Augmentation schlägt, allein wie in der Kombination, jedes Verfahren ohne sie.>>"
)
INVARIANT_BUT_WORSE = (
    "<<The average is invariant, and worse on upright digits. || "
    "Das Mittel ist invariant und auf aufrechten Ziffern schlechter.>>"
)
COPIES_WIDEN_THE_VALLEY = (
    "<<Turned copies help within their range of angles, and hardly at 90°. || "
    "Gedrehte Kopien helfen in ihrem Winkelbereich, bei 90° aber kaum.>>"
)

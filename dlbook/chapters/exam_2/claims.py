"""What the page claims, in both languages. Its cells hold the conditions."""

SAME_DECAY_STEPS = (
    "<<PyTorch's Adam and AdamW take these steps. || "
    "Adam und AdamW in PyTorch machen diese Schritte.>>"
)
SAME_FIELD = (
    "<<Four small kernels see as far as the large one. || "
    "Vier kleine Kerne sehen so weit wie der große.>>"
)
SAME_MAPS = (
    "<<PyTorch finds the same maps and gradients. || "
    "PyTorch findet dieselben Karten und Gradienten.>>"
)
SAME_STATISTICS = (
    "<<PyTorch gives the same outputs and running statistics. || "
    "PyTorch liefert dieselben Ausgaben und laufenden Statistiken.>>"
)
SCALE_DROPS_OUT = (
    "<<In training, scale and offset of the inputs drop out. || "
    "Im Training fallen Skalierung und Verschiebung der Eingaben heraus.>>"
)
SAME_ATTENTION = (
    "<<PyTorch gives the same output, and the order of the tokens does not matter. || "
    "PyTorch liefert dieselbe Ausgabe, und die Reihenfolge der Tokens spielt keine Rolle.>>"
)
DIVERGES_BEYOND = (
    "<<The descent diverges beyond this rate. || Jenseits dieser Lernrate divergiert der Abstieg.>>"
)
LASSO_REACHES_ZERO = (
    "<<From this strength on, the L1 minimum is zero. || "
    "Ab dieser Stärke liegt das L1-Minimum bei null.>>"
)
PRINTED_CODE_WRONG = (
    "<<PyTorch confirms the derivatives, and the printed code misses them. || "
    "PyTorch bestätigt die Ableitungen, der abgedruckte Code verfehlt sie.>>"
)
REPAIRED_CODE_RIGHT = "<<The repaired code is right. || Der korrigierte Code rechnet richtig.>>"
SAME_PATHS = "<<PyTorch follows the same three paths. || PyTorch folgt denselben drei Wegen.>>"
PANELS_AS_DESCRIBED = (
    "<<A and B step to the points named, and only B crosses the ravine in every step. || "
    "A und B führen zu den genannten Punkten, und nur B springt in jedem Schritt über die "
    "Schlucht.>>"
)
SHARP_BOUNDS = (
    "<<Both bounds on the rate are sharp. || Beide Schranken für die Lernrate sind scharf.>>"
)
ADAM_IGNORES_SCALE = (
    "<<Adam ignores a factor on the loss. || Ein Faktor vor dem Verlust lässt Adam unverändert.>>"
)

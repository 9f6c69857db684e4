"""What the page ``gpu`` claims, in both languages."""

DEVICE_AGREES = (
    "<<The device and NumPy compute the same layer. || "
    "Das Gerät und NumPy berechnen dieselbe Schicht.>>"
)
FEWER_PARAMETERS_MORE_MEMORY = (
    "<<ResNet-50 has under half of AlexNet's parameters, and needs several times its memory. || "
    "ResNet-50 hat nicht halb so viele Parameter wie AlexNet und braucht ein Mehrfaches an "
    "Speicher.>>"
)
WEIGHT_STALLS = (
    "<<In 16 bits the weight stalls, in float32 it does not. || "
    "Mit 16 Bits bleibt das Gewicht stehen, in float32 nicht.>>"
)
GRADIENT_SURVIVES = (
    "<<A gradient that underflows in float16 survives loss scaling, and bfloat16. || "
    "Ein Gradient, der in float16 zu null wird, übersteht die Verlustskalierung und auch "
    "bfloat16.>>"
)
ACCUMULATION_IS_EXACT = (
    "<<Accumulated gradients equal those of the whole batch. || "
    "Akkumulierte Gradienten gleichen denen des ganzen Batches.>>"
)
AUTOCAST_KEEPS_WEIGHTS = (
    "<<Under autocast the product has 16 bits, and weights and gradients have 32. || "
    "Unter autocast hat das Produkt 16 Bits, Gewichte und Gradienten haben 32.>>"
)
ORDER_MATTERS = (
    "<<The order of a float32 sum matters. || "
    "Bei einer float32-Summe kommt es auf die Reihenfolge an.>>"
)

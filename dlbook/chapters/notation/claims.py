"""What the page claims, in both languages. Its cells hold the conditions."""

ADAM_NAMES = (
    "<<Adam: betas is (α, β), exp_avg is μ, and exp_avg_sq is v. || "
    "Adam: betas ist (α, β), exp_avg ist μ und exp_avg_sq ist v.>>"
)
RMSPROP_NAMES = (
    "<<RMSprop: alpha is β, and square_avg is v. || RMSprop: alpha ist β und square_avg ist v.>>"
)
LEAKY_SLOPE = "<<negative_slope is κ. || negative_slope ist κ.>>"
CONVOLUTION_NAMES = (
    "<<kernel_size, stride and padding are k, s and P. || "
    "kernel_size, stride und padding sind k, s und P.>>"
)
BATCHNORM_NAMES = (
    "<<In batch normalization, weight is the scale and bias the shift. || "
    "Bei der Batch-Normalisierung ist weight die Skalierung und bias die Verschiebung.>>"
)
STORED_SHAPES = (
    "<<PyTorch stores weights and images in these shapes. || "
    "PyTorch speichert Gewichte und Bilder in diesen Formen.>>"
)
ADAM_KEEPS_RATE = "<<Adam keeps its rate without the ½. || Adam behält ohne das ½ seine Lernrate.>>"
TAKES_LOGITS = (
    "<<cross_entropy takes logits, and labels from 0. || "
    "cross_entropy erwartet Logits und Labels ab 0.>>"
)
DECAY_IS_LAMBDA = (
    "<<With the ½ in the penalty, weight_decay is λ. || "
    "Mit dem ½ im Strafterm ist weight_decay gleich λ.>>"
)
ADAM_COUPLES = (
    "<<In Adam, weight_decay is an L2 penalty. || Bei Adam ist weight_decay ein L2-Strafterm.>>"
)
ADAMW_DECOUPLES = (
    "<<In AdamW, weight_decay is the decoupled λ. || "
    "Bei AdamW ist weight_decay das entkoppelte λ.>>"
)
AVERAGED_TO_SUMMED = (
    "<<Averaged momentum is SGD with lr = η(1 − α), not with dampening. || "
    "Gemitteltes Momentum ist SGD mit lr = η(1 − α), nicht mit dampening.>>"
)
SCHEDULERS_MATCH = (
    "<<All four schedulers give our rate of step t after t − 1 calls. || "
    "Alle vier Scheduler liefern nach t − 1 Aufrufen unsere Lernrate für Schritt t.>>"
)
STATED_VARIANCES = (
    "<<Each call draws weights of the stated variance. || "
    "Jeder Aufruf zieht Gewichte mit der angegebenen Varianz.>>"
)
RUNNING_VARIANCE_UNBIASED = (
    "<<The running variance averages the unbiased batch variance. || "
    "Die laufende Varianz mittelt die erwartungstreue Varianz des Batches.>>"
)
BATCH_VARIANCE_BIASED = (
    "<<The batch itself is normalized with the biased variance. || "
    "Den Batch selbst normalisiert die verzerrte Varianz.>>"
)
ORIGINAL_DROPOUT = (
    "<<Original dropout with the weights W/q equals PyTorch's with W, in both modes. || "
    "Das ursprüngliche Dropout mit den Gewichten W/q gleicht in beiden Modi dem von PyTorch mit "
    "W.>>"
)

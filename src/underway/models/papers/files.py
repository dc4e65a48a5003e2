"""What the folder of one of the papers' models may hold, beside its manifest."""

WEIGHTS_FILE, MEMBERS_FOLDER = "weights.safetensors", "members"
ENCODER_FOLDER, VECTORS_FILE, VOCABULARY_FILE = "encoder", "vectors.safetensors", "vocabulary.json"

"""How lessons are kept and recalled."""

from pydantic import Field, NonNegativeFloat, NonNegativeInt

from bot.domain.values import Written


class Lessons(Written):
    per_run: NonNegativeInt = Field(default=5, description="Lessons kept when a run merges or gives up; 0 keeps none.")
    max_tokens: NonNegativeInt = Field(default=400, description="Room for lessons in one prompt; 0 recalls none.")
    model: str = Field(
        default="Xenova/all-MiniLM-L6-v2",
        description="The embedding model: a name on Hugging Face, or a folder's absolute path.",
    )
    min_similarity: float = Field(
        default=0.2, ge=-1, le=1, description="The model leaves out a lesson whose cosine to the work is lower."
    )
    wait_seconds: NonNegativeFloat = Field(default=2, description="How long runs wait for the model to load.")

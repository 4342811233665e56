from django.db import models

DEFAULT_TOKEN_LIMIT = 5_000_000


class Consent(models.Model):
    """An admin's consent to send a project's texts to one model at one host, and its usage."""

    project = models.OneToOneField("projects.Project", models.CASCADE, related_name="+")
    host = models.CharField(max_length=300)
    model = models.CharField(max_length=100)
    is_on = models.BooleanField(default=False)  # otherwise it is for a trial alone
    token_limit = models.PositiveBigIntegerField(default=DEFAULT_TOKEN_LIMIT)
    tokens = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.project} to {self.host}"


class Dropped(models.Model):
    """No answer about an item could be used. It is not asked again until an admin says so."""

    item = models.ForeignKey("corpus.Item", models.CASCADE, related_name="+")
    source = models.ForeignKey("learning.ModelVersion", models.CASCADE, related_name="+")
    edition = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.source} on {self.item}"

"""What near-duplicates are found by."""

from django.db import models

from annotate.corpus.models.items import Item


class Sketch(models.Model):
    """Hashes of an item's text, from `corpus.near_duplicates`. A missing one is made again."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="sketch")
    signature = models.BinaryField()
    # Like texts share some of these keys. One is null if enough earlier items have it.
    words = models.BigIntegerField(null=True, db_index=True)
    band_1 = models.BigIntegerField(null=True, db_index=True)
    band_2 = models.BigIntegerField(null=True, db_index=True)
    band_3 = models.BigIntegerField(null=True, db_index=True)
    band_4 = models.BigIntegerField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"sketch of {self.item}"

"""Correcting an item's text, whether or not work on it has begun.

`correcting` plans a correction and makes it. `texts` makes the item's next edition, and
`annotations` carries everyone's work over to it. A correction is a list of steps, which
`projects.corrections` defines. What a step does to a text and its labels is the kind's business:
`articles.corrections` and `judgments.corrections`.
"""

from annotate.config.apps import WenmaiApp


class Removal(WenmaiApp):
    name = "annotate.removal"
    default = True
    registering = ("undoing", "erasing", "projects")

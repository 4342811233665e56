from annotate.config.apps import WenmaiApp


class Learning(WenmaiApp):
    name = "annotate.learning"
    default = True
    registering = ("exercises", "labelling", "predicting", "retraining", "starters", "versions")

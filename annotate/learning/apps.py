from annotate.config.apps import WenmaiApp


class Learning(WenmaiApp):
    name = "annotate.learning"
    default = True
    registering = ("labelling", "exercises", "predicting", "retraining", "starters", "versions")

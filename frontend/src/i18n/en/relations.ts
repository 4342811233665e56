// The examples are fictional.
export const relations = {
  Joint: {
    definition: "Parts of equal weight on one topic, whose order could change.",
    example: "Tea output rose by a fifth. | The orange harvest set a record.",
  },
  Sequence: {
    definition: "Events or steps in the order in which they happen.",
    example: "The delegation reached the town at nine. | It then toured the mill.",
  },
  Progression: {
    definition: "The later part goes a step further than the earlier.",
    example: "The tea sells across the province. | It is now even exported.",
  },
  Contrast: {
    definition: "The parts are set against each other.",
    example: "The coast had record rain. | Inland, the wells ran dry.",
  },
  Supplement: {
    definition: "The later part adds a related fact that the earlier can do without.",
    example: "The library opens today. | A bookshop is also planned next door.",
  },
  "Cause-Result": {
    definition: "The cause comes first, and its result follows.",
    example: "Frost struck in April. | Tea output fell by a third.",
  },
  "Result-Cause": {
    definition: "The result comes first, and its cause follows.",
    example: "Tea output fell by a third. | An April frost was to blame.",
  },
  Background: {
    definition: "One part gives the history or setting of the other.",
    example: "The bridge opened today. | Work on it began three years ago.",
  },
  "Behavior-Purpose": {
    definition: "The action comes first, and its aim follows.",
    example: "The town built a weather station. | It is meant to warn of frost.",
  },
  "Purpose-Behavior": {
    definition: "The aim comes first, and the action follows.",
    example: "The town wants warning of frost. | To that end it built a station.",
  },
  Elaboration: {
    definition: "The later part explains the earlier or gives its details.",
    example: "A weather station has been built. | It reads the air every ten minutes.",
  },
  Summary: {
    definition: "The later part sums up what came before.",
    example: "Tea, fruit and fish all sold well. | In all, it was a good year.",
  },
  Evaluation: {
    definition: "One part comments on the other or judges it.",
    example: "The bridge opened today. | Engineers call it a model for the region.",
  },
  "Statement-Illustration": {
    definition: "A statement comes first, and an example of it follows.",
    example: "Many villages now sell online. | Yunling, for one, ships daily.",
  },
  "Illustration-Statement": {
    definition: "An example comes first, and the statement that it shows follows.",
    example: "Yunling ships tea daily. | Like it, many villages now sell online.",
  },
};

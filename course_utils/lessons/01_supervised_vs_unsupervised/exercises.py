"""Lesson 01: the five kinds of task."""

import numpy as np

from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Item,
    PredictThenRun,
    Sliders,
    Slip,
    Sort,
)
from course_utils.lessons.linear import datasets
from course_utils.regression import predict


def _average_miss(w: float, b: float) -> float:
    houses = datasets.houses(30)
    return float(np.mean(np.abs(predict(houses.x, w, b) - houses.y)))


def _wrong_calls(threshold: float) -> int:
    radius, malignant = datasets.tumours()
    return int(np.sum((radius >= threshold) != malignant))


def _flagged(cut: float) -> int:
    temperatures = datasets.sea_temperatures().y
    return int(np.sum(np.abs(temperatures - np.mean(temperatures)) > cut))


def _reduce_the_weather() -> str:
    days = datasets.weather()
    table = np.column_stack([days.x, days.y])
    shadows = table @ np.full((2, 1), np.sqrt(0.5))
    return f"the table's shape went from `{table.shape}` to `{shadows.shape}`."


EXERCISES = (
    ChooseOne(
        id="which_one_learns",
        title="Which program learns",
        section="Rules or examples",
        prompt="Which of these spam filters uses machine learning?",
        choices=(
            Choice(
                "many_rules",
                "One with 5,000 rules, written by experts over ten years",
                "However many rules there are, people wrote them. New mail changes nothing "
                "until someone writes another.",
            ),
            Choice(
                "lookup",
                "One that blocks exact copies of the messages that you have reported",
                "It uses data, but it only remembers. It has nothing to say about a message "
                "that it has not seen.",
            ),
            Choice(
                "learned",
                "One that works out from reported messages which words are suspicious",
                right=True,
            ),
        ),
        hints=("Where does each filter's rule come from?", "Which could catch a new message?"),
        why="Its rule comes from examples, and it applies to messages that it has never seen.",
    ),
    Sliders(
        id="place_a_line",
        title="Place a line",
        section="Supervised learning",
        prompt="Move the line until it misses the prices by **less than 40** (thousand "
        "dollars) on average.",
        explorer="line",
        options=lambda: {"data": datasets.houses(30), "residuals": True},
        example={"w": 80, "b": 45},
        holds=lambda w, b: _average_miss(w, b) < 40,
        state=lambda w, b: f"Your line misses by {_average_miss(w, b):.1f} on average.",
        slips=(
            Slip(
                "wrong-sign",
                "The line slopes the wrong way",
                "Larger houses cost more, so the line should rise to the right.",
                lambda w, b: w < 0,
            ),
        ),
        hints=(
            "Tilt the line to follow the cloud, then raise it until it runs through the middle.",
            "Try a slope w near 80, and adjust b.",
        ),
        why="Your line now gives a price for any area, even one that no house here has. "
        "It still misses, because area is not all that sets a price.",
    ),
    Sliders(
        id="place_a_threshold",
        title="Place a threshold",
        section="Classification",
        prompt="Move the threshold until **at most 70** of the 569 tumours are called wrongly.",
        explorer="threshold",
        example={"threshold": 15},
        holds=lambda threshold: _wrong_calls(threshold) <= 70,
        state=lambda threshold: f"{_wrong_calls(threshold)} tumours are called wrongly.",
        hints=("Look where the two groups overlap.", "Try between 14 and 16."),
        why="No threshold gets them all, because the groups overlap. Moving it trades one "
        "kind of error for the other, and a doctor would not count the two as equal.",
    ),
    ChooseSeveral(
        id="what_clustering_gives",
        title="What clustering gives you",
        section="Unsupervised learning",
        prompt="A program clusters the penguins from their two measurements alone. "
        "Which statements are true? Tick all that apply.",
        choices=(
            Choice(
                "names",
                "It tells you which group is the Gentoo penguins",
                "It has never seen a species name. It can only say group 1, 2 or 3.",
            ),
            Choice(
                "similar",
                "It puts penguins with similar measurements together",
                "Similarity is all that it has to go on.",
                right=True,
            ),
            Choice(
                "some_labels",
                "It needs the species of a few penguins to get started",
                "You placed the centres without knowing any species, and so can a program.",
            ),
            Choice(
                "may_differ",
                "Its groups may differ from the true species",
                "Show the species in the explorer: some birds lie nearer another's centre.",
                right=True,
            ),
        ),
        hints=("What was the program given?", "It had no labels, so it can produce none."),
        why="Clustering finds groups. Whether they mean anything is for a person to decide.",
    ),
    Sliders(
        id="set_an_outlier_cut",
        title="Set an outlier cut",
        section="Anomaly detection",
        prompt="Set the cut so that **exactly three** Decembers are flagged as unusual.",
        explorer="outlier_cut",
        example={"cut": 2},
        holds=lambda cut: _flagged(cut) == 3,
        state=lambda cut: f"Decembers flagged: {_flagged(cut)}.",
        hints=("A wider band flags fewer years.", "Try a cut near 2 °C."),
        why="You found 1972, 1982 and 1997, three strong El Niño years, in which the eastern "
        "Pacific turns unusually warm. Nobody had to label them first.",
    ),
    PredictThenRun(
        id="what_reduction_leaves",
        title="What is left after reducing",
        section="Dimensionality reduction",
        prompt="The table has 1,461 days with two temperatures each. We keep only each day's "
        "place along one axis. What is left?",
        choices=(
            Choice(
                "fewer_days",
                "About 730 days, with two numbers each",
                "That would be throwing away examples. Every dot has a shadow on the axis.",
            ),
            Choice("fewer_features", "1,461 days, with one number each", right=True),
            Choice(
                "typical_day",
                "One typical day, with two numbers",
                "That would be an average. Here each day keeps a place of its own.",
            ),
        ),
        experiment=_reduce_the_weather,
        hints=("Count the shadows.", "How many numbers fix a place along a line?"),
        why="Dimensionality reduction leaves fewer features. Every example stays.",
    ),
    Sort(
        id="sort_the_tasks",
        title="Sort the tasks",
        section="Telling the five apart",
        prompt="Which kind of learning does each task call for?",
        kinds={
            "regression": "learning from right answers to predict a quantity",
            "classification": "learning from right answers to predict a category",
            "clustering": "finding groups with no right answers given",
            "anomaly detection": "flagging the unusual with no right answers given",
            "dimensionality reduction": "describing each example with fewer features",
        },
        items=(
            Item(
                "temperature",
                "From past records, predict tomorrow's highest temperature.",
                "regression",
                "The records hold the answers, and 18.5 °C is as possible as 18 °C.",
            ),
            Item(
                "customers",
                "Find out what types of shopper a supermarket has, from their receipts.",
                "clustering",
                "Nobody knows the types in advance, and every shopper is to get one.",
            ),
            Item(
                "postcode",
                "From delivered letters, learn which of a town's 12 postcodes a letter goes to.",
                "classification",
                "A postcode is written with digits, but halfway between two means nothing.",
            ),
            Item(
                "engine",
                "An engine has never failed. Raise an alarm when it sounds unlike its usual self.",
                "anomaly detection",
                "There is no example of a failure to learn from.",
            ),
            Item(
                "survey",
                "Boil each person's 80 survey answers down to two scores, to draw them on a chart.",
                "dimensionality reduction",
                "Every person stays, and no groups are formed.",
            ),
            Item(
                "fraud",
                "From payments that a bank has marked honest or fraudulent, learn to spot fraud.",
                "classification",
                "Fraud is rare, but here each example comes with its right answer.",
            ),
            Item(
                "bicycles",
                "From past rentals and the weather, predict how many bicycles will be hired.",
                "regression",
                "The answer is a whole number, but it is an amount: 301 is close to 300.",
            ),
            Item(
                "pets",
                "From photos tagged cat or dog, learn to put new photos into those two groups.",
                "classification",
                "The groups are named in advance, and each photo comes with its tag.",
            ),
        ),
        hints=(
            "First ask whether the examples come with right answers.",
            "If they do, ask whether a value halfway between two answers makes sense.",
        ),
        why="The data and the question decide the kind of task, not the subject.",
    ),
)

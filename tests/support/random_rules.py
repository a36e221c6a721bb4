"""Random rules that are valid, and small enough for every face of their dice to be tried."""

import random

STATS = ("Might", "Quick Wits", "SP-ATK")
RANKS = ("Novice", "Member", "High Warden")
POOLS = ("HP", "Mana", "Stress")
CONDITIONS = ("Stunned", "Dazed")
VERBS = ("strike", "hex", "steady")


def random_rules(seed, *, exploding=False):
    """The plain data of a rules file. Its first move costs nothing, and may take a target's HP."""
    return _Writer(random.Random(seed), exploding).rules()


class _Writer:
    def __init__(self, chance, exploding):
        self.pick = chance.choice
        self.between = chance.randint
        self.sample = chance.sample
        self.exploding = exploding
        self.halves = self.one_in(5)

    def one_in(self, times):
        return self.between(1, times) == 1

    def rules(self):
        return {
            "title": "Random rules",
            "halves": self.halves,
            "stats": {name: self.between(0, 3) for name in STATS},
            "choices": {"Rank": {word: self.between(0, 3) for word in RANKS}},
            "pools": {
                "HP": {"full": self.pick([4, 7, "5 + Might"]), "out": 0, "refills": self.one_in(2)},
                "Mana": {"full": "2 + Rank", "overfills": self.one_in(2)},
                "Stress": {"counts_up": True, "out": self.between(4, 9)},
            },
            "conditions": {"Stunned": {"loses_turn": True}, "Dazed": {"modifier": -1}},
            "values": {"Edge": self.pick(["Might - Stress", "HP // 2", "full(HP) - HP"])},
            "tables": {
                "Steps": {"1 or less": 0, "2-3": self.between(1, 2), "4+": 3},
                "Gap": {"Novice": {"Novice": "d2", "Member": -1}, "else": self.between(0, 1)},
            },
            "moves": {verb: self.move(verb == VERBS[0]) for verb in VERBS[: self.between(1, 3)]},
            "follow_ups": {"Mishap": self.follow_up()},
            "events": [self.event() for _ in range(self.between(0, 2))],
            "fight": self.pick([{}, {"order": "d6 + Might"}, {"rounds": 3, "winner": "HP"}]),
        }

    def dice(self):
        forms = ["d4", "d3", "d6", "2d3", "2d3kh1", "3d2dl1", "2d3kl1", "3d3>=2", "2d3<=1", "dF"]
        forms += ["d(2 + Might % 3)", "(1 + Rank % 2)d3", "(d2)d2", "d3 adv", "max(d3, d2)"]
        forms += ["highest(2d3)", "matches(3d2)", "each(2d3, Steps)", "count(2d3 == 1)"]
        forms += ["if(d2 == 1, d3, 0)", "d2 * d3", "d(Might % 2)", "die(2d2 + d3, 3)"]
        if self.exploding:
            forms += ["d4!", "2d4>=3!"]
        return self.pick(forms)

    def number(self, names):
        name = self.pick(names)
        other = self.pick(names)
        forms = [name, name, str(self.between(0, 3)), f"{name} // 2", f"Steps({name})"]
        forms += [f"min({name}, {other})", f"{name} / 2", f"3 // {name}", f"abs({name} - {other})"]
        return self.pick(forms)

    def roll(self, names):
        parts = [self.dice()]
        if self.one_in(4):
            parts.append(self.pick(["d2", "d3"]))
        if not self.one_in(3):
            parts.append(self.number(names))
        return parts[0] + "".join(self.pick([" + ", " - "]) + part for part in parts[1:])

    def test(self, names):
        test = f"{self.pick(names)} {self.pick(['>=', '<=', '==', '>', '!='])} {self.between(0, 4)}"
        if self.one_in(4):
            other = self.pick(["Rank == Member", "not Dazed", f"{self.pick(names)} % 2 == 1"])
            return f"{test} {self.pick(['and', 'or'])} {other}"
        return test

    def amount(self, names):
        return self.pick([1, 2, "d2", self.number(names), self.number(names)])

    def effects(self, names, has_target):
        keys = ["loses", "gains", "sets"]
        if has_target:
            keys += ["target_loses", "target_gains", "target_sets"]
        effects = {}
        for key in self.sample(keys, self.between(0, 2)):
            changed = (*CONDITIONS, "Might") if key.endswith("sets") else POOLS
            effects[key] = {self.pick(changed): self.amount(names)}
        return effects

    def move(self, is_attack):
        has_target = is_attack or self.one_in(2)
        names = [*STATS, *POOLS, "Rank", "Edge"]
        move = {} if is_attack else self.limits(has_target)
        if self.one_in(3):
            worths = {"might": "Might", "luck": 1}
            move["options"] = {"Push": self.pick([{"most": 2}, {"choices": worths}])}
            names.append("Push")
        if has_target:
            names += ["target.HP", "target.Quick Wits"]
        move["roll"] = self.roll(names)
        read = ["roll", "roll", "face", "natural(roll)", "lowest(roll)", "matches(roll)"]
        read += ["count(roll >= 2)", "die(roll, 2)"]
        if has_target and not self.one_in(3):
            answers = [self.roll(names), "Gap(Rank, target.Rank)", "target.Might + 2", "d4"]
            move["against"] = self.pick(answers)
            read += ["margin", "margin", "against", "count(roll > against)", "roll - against"]
        if self.one_in(3):
            move["values"] = {"extra": self.pick(["d3", "d2 + roll", "d(face % 3)", "roll / 2"])}
            read.append("extra")
        move["outcomes"] = self.outcomes(read, names, has_target)
        if is_attack:
            move["outcomes"][0]["target_loses"] = {"HP": self.pick([1, "d3", "max(1, roll)"])}
        return move

    def limits(self, has_target):
        limits = [{}, {"costs": {"Mana": 1}}, {"uses": 2}, {"cooldown": 1}, {"requires": "HP > 1"}]
        if has_target:
            limits += [{"targets": 2}, {"target_options": {"Brace": {}}, "ask": True}]
        return self.pick(limits)

    def outcomes(self, read, names, has_target):
        outcomes = []
        for name in ("Great", "Good", "Poor", "Bad")[: self.between(2, 4)]:
            outcome = {"name": name, "when": self.test(read)}
            outcome |= self.effects(read + names, has_target)
            if self.one_in(6):
                outcome["target_then" if has_target and self.one_in(2) else "then"] = "Mishap"
            outcomes.append(outcome)
        del outcomes[-1]["when"]
        return outcomes

    def follow_up(self):
        worse = {"name": "Worse", "when": "roll == 1"} | self.effects(["roll", *STATS], False)
        return {"roll": self.pick(["d2", "d3"]), "outcomes": [worse, {"name": "Lucky"}]}

    def event(self):
        events = [
            {"on": "turn start", "when": "Dazed", "loses": {"HP": self.pick([1, "d2"])}},
            {"on": "turn end", "gains": {"Mana": 1}},
            {"on": "win", "gains": {"Might": "min(1, target.Might)"}},
            {"on": "knockout", "gains": {"HP": "d2"}},
            {"when": "Stress >= 2", "loses": {"Stress": 2}, "sets": {"Dazed": 1}},
            {"when": "HP <= 2", "gains": {"Mana": "d2"}},
        ]
        return {"name": "Something happens"} | self.pick(events)

"""Words for titles, categories and series. A share of them is kept for the benchmark."""

import calendar
import zlib
from functools import cache

from numpy.random import Generator

from exchart.synth.chance import between, often, pick

# One name in five is the benchmark's.
RESERVED_ONE_IN = 5

TOPICS = {
    "places": "Argentina,Austria,Belgium,Bolivia,Cambodia,Croatia,Czech Republic,Denmark,Ecuador,Egypt,Estonia,Fiji,"
    "Finland,Ghana,Greece,Hungary,Iceland,Indonesia,Ireland,Jordan,Latvia,Mali,Morocco,Nepal,New Zealand,Nigeria,"
    "Oman,Peru,Philippines,Portugal,Saudi Arabia,Senegal,South Africa,Sri Lanka,Sweden,Togo,Trinidad and Tobago,"
    "Tunisia,UAE,UK,Uruguay,Vietnam,Rest of the world",
    "goods": "Apples,Batteries,Bicycles,Books,Bread,Cement,Cheese,Copper,Cotton,Dairy products,Eggs,Fish,Footwear,"
    "Furniture,Glass,Honey,Jewellery,Leather,Medical devices,Olive oil,Paper,Plastics,Rubber,Salt,Spare parts,Steel,"
    "Tea,Textiles,Timber,Toys,Tyres,Wine,Wool,Yarn,Zinc,Other goods",
    "traits": "Accuracy,Agility,Balance,Battery life,Capacity,Clarity,Coverage,Durability,Ease of use,Efficiency,"
    "Empathy,Fairness,Flexibility,Focus,Grip,Latency,Memory,Noise,Novelty,Precision,Privacy,Reach,Recall,Resilience,"
    "Robustness,Stamina,Strength,Style,Taste,Texture,Trust,Value for money,Vision,Weight",
    "groups": "Adults,After,Before,Benchmark,Children,Domestic,Estimated,Exports,Female,Full-time,Imports,Indoor,"
    "Inland,Male,Measured,Mutant,Observed,Ours,Outdoor,Overseas,Part-time,Placebo,Planned,Predicted,Reference,"
    "Retired,Seniors,Simulated,Students,Target,Total,Treated,Untreated,Weekday,Weekend,Wild type",
    "codes": "AB,ANN,BERT-L,CNN,CO2,DE,DK,EU27,FR,GBM,GRU,HPC,IT,JP,k-NN,LDA,LSTM,MLP,NL,NOx,PCA,PM10,R&D,ResNet-50,"
    "RF,SGD,SVM,TPU,U-Net,v1.2,v2.0,ViT-B,XGB,XL,XS,XXL",
    "measures": "Absorbance,Altitude,Attendance,Average rainfall,Body mass,Crop output,Current,Demand,Density,Depth,"
    "Duration,Earnings,Energy demand,Exchange rate,Frequency,Fuel use,Gross profit,Heart rate,Height,Inflation,"
    "Intensity,Length,Load,Loss,Net income,Number of cases,Orders,Pressure,Productivity,Share of households,"
    "Signal,Spending,Throughput,Time,Turnover,Velocity,Voltage,Volume,Wages,Wind speed",
}
UNITS = ("%", "kg", "ms", "USD", "m/s", "°C", "mg/L", "thousands", "in million euros", "a.u.", "km", "h")
FILLER = ["of", "in", "by", "and", "for", "per", "the", "with", "across", "among", "during", "since", "under", "from"]


def is_reserved(name: str) -> bool:
    return zlib.crc32(name.encode()) % RESERVED_ONE_IN == 0


@cache
def topic(name: str, reserved: bool) -> tuple[str, ...]:
    return tuple(word for word in TOPICS[name].split(",") if is_reserved(word) == reserved)


class Vocabulary:
    def __init__(self, rng: Generator, reserved: bool = False) -> None:
        self.rng, self.reserved = rng, reserved

    def names(self, count: int, topics: tuple[str, ...] = ("places", "goods", "traits", "codes")) -> tuple[str, ...]:
        pool = topic(pick(self.rng, topics), self.reserved)
        if len(pool) < count:
            pool = tuple(word for name in TOPICS for word in topic(name, self.reserved))
        names = [pool[index] for index in self.rng.permutation(len(pool))[:count]]
        return tuple(name.upper() for name in names) if often(self.rng, 0.05) else tuple(names)

    def series(self, count: int) -> tuple[str, ...]:
        if often(self.rng, 0.25):
            stem, first = pick(self.rng, [("", 1), ("", between(self.rng, 1995, 2022)), ("Run ", 1), ("n = ", 2)])
            return tuple(f"{stem}{first + index}" for index in range(count))
        names = self.names(count, ("groups", "groups", "places", "goods", "codes"))
        return (
            tuple(f"{name} {self.measure().lower()}" for name in names) if count < 4 and often(self.rng, 0.1) else names
        )

    def sequence(self, count: int) -> tuple[str, ...]:
        """Categories that have an order."""
        year, first, step = between(self.rng, 1950, 2020), between(self.rng, 0, 11), pick(self.rng, [1, 1, 1, 2, 5, 10])
        stem = pick(self.rng, ["T", "D", "Day ", "Week ", "#", "S"])
        forms = [
            lambda i: f"{year + i}",
            lambda i: f"{year + i * step}",
            lambda i: f"{i * step + first % 2}",
            lambda i: f"{stem}{i + 1}",
            lambda i: f"Q{(first + i) % 4 + 1} {year + (first + i) // 4}",
            lambda i: f"{calendar.month_abbr[(first + i) % 12 + 1]} '{(year + (first + i) // 12) % 100:02}",
            lambda i: f"{(year + i) % 100:02}/{(year + i + 1) % 100:02}",
            lambda i: f"{i * 5 * step}-{(i + 1) * 5 * step - 1}",
        ]
        if count <= 12:
            forms += [lambda i: calendar.month_abbr[i + 1]] * 2
            forms += [lambda i: calendar.month_name[i + 1], lambda i: chr(65 + i)]
        return tuple(map(pick(self.rng, forms), range(count)))

    def measure(self) -> str:
        name = pick(self.rng, topic("measures", self.reserved))
        return f"{name} ({pick(self.rng, UNITS)})" if often(self.rng, 0.4) else name

    def sentence(self, length: int) -> str:
        words = [pick(self.rng, topic("measures", self.reserved))]
        for _ in range(length - 1):
            name = self.names(1)[0].lower() if often(self.rng, 0.85) else str(between(self.rng, 1950, 2030))
            words += [pick(self.rng, FILLER), name]
        return " ".join(words)

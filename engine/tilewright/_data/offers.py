"""The types of the answer of `rules`, which lists the games and variants that a client can choose."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from tilewright._data.annotations import Extensible, Loose

ParameterType: TypeAlias = Literal["number", "truth", "name", "file"]


class ParameterInfo(TypedDict):
    """A parameter of a game or a variant."""

    name: Annotated[str, "Its name, as in `variant.name=value`."]
    type: Annotated[ParameterType, "What kind of value it takes.", Extensible()]
    default: Annotated[str, "Its value unless another is given, as text."]
    description: Annotated[str, "What it changes."]
    options: NotRequired[Annotated[list[str], "The only values that it takes, if it has such a list."]]
    least: NotRequired[Annotated[int, "The smallest number that it takes."]]
    most: NotRequired[Annotated[int, "The largest number that it takes."]]


class _RulesInfo(TypedDict):
    name: Annotated[str, "The name by which it is chosen."]
    kind: NotRequired[Annotated[str, "It is `game` or `variant`.", Loose()]]
    game: NotRequired[Annotated[str, "The name of the game that it belongs to.", Loose()]]
    description: Annotated[str, "What it is, in words for people."]
    needs: Annotated[list[str], "The variants that must be chosen with it."]
    conflicts: Annotated[list[str], "The variants that cannot be chosen with it."]
    parameters: Annotated[list[ParameterInfo], "Its parameters."]


class VariantInfo(_RulesInfo):
    """A variant that a client can choose."""

    uses: NotRequired[Annotated[list[str], "The variants that it brings along, if it is a bundle."]]


class GameInfo(_RulesInfo):
    """A game that a client can choose."""

    uses: NotRequired[Annotated[list[str], "The rules files that it brings along.", Loose()]]
    players: Annotated[list[int], "The least and the greatest number of players."]
    variants: Annotated[list[VariantInfo], "Its variants."]


class RulesOnOffer(TypedDict):
    """The games and the sheets that a client can name."""

    games: Annotated[list[GameInfo], "The games, each with its variants."]
    sheets: Annotated[list[str], "The sheets that can be the value of a parameter of the type `file`."]

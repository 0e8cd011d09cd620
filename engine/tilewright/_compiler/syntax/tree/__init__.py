"""The syntax tree has a class for each construct of grammar/rules.lark. Import this package as a whole."""

from tilewright._compiler.syntax.tree.base import *  # noqa: F403
from tilewright._compiler.syntax.tree.broken import *  # noqa: F403
from tilewright._compiler.syntax.tree.declarations import *  # noqa: F403
from tilewright._compiler.syntax.tree.examples import *  # noqa: F403
from tilewright._compiler.syntax.tree.expressions import *  # noqa: F403
from tilewright._compiler.syntax.tree.rules import *  # noqa: F403
from tilewright._compiler.syntax.tree.statements import *  # noqa: F403
from tilewright._compiler.syntax.tree.things import *  # noqa: F403

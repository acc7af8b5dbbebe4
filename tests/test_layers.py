"""The package's imports point one way, and stay inside the standard library."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import verbatim

PACKAGE = Path(verbatim.__file__).parent
LAYERS = [
    {"errors", "lazy", "frozen", "json_schema"},
    {"text"},
    {"catalog"},
    {"script"},
    {"index"},
    {"claims"},
    {"nlu"},
    {"ranking"},
    {"policy"},
    {"dialogue"},
    {"nlg"},
    {"contest"},
    {"config"},
    {"session", "agent", "profiles", "search", "tools"},
    {"__init__"},
    {"evaluation"},
    {"cli", "mcp", "run", "__main__"},
]
"""A part may import from its own line and from those before it."""
RANKS = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def imports(module):
    """Every name that a module imports, inside functions too, split at its dots."""
    package = ".".join(("verbatim", *module.parent.parts))
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*source.split("."), alias.name] for alias in node.names)


IMPORTS = [(module, name) for module in MODULES for name in imports(module)]


def part_of(module):
    return module.parts[0].removesuffix(".py")


def test_every_part_of_the_package_has_a_layer():
    assert set(map(part_of, MODULES)) <= set(RANKS)


def test_imports_point_only_to_earlier_layers():
    backwards = [
        f"{module} imports {'.'.join(name)}"
        for module, name in IMPORTS
        if name[0] == "verbatim"
        and RANKS.get(name[:2][-1], RANKS["__init__"]) > RANKS[part_of(module)]
    ]
    assert backwards == []


def module_of(name):
    """The file that an imported name comes from."""
    paths = (Path(*name[1:end]) for end in range(len(name), 0, -1))
    files = (file for path in paths for file in (Path(f"{path}.py"), path / "__init__.py"))
    return next(file for file in files if file in MODULES)


def test_no_modules_import_each_other_in_a_circle():
    imported = TopologicalSorter()
    for module, name in IMPORTS:
        if name[0] == "verbatim" and module_of(name) != module:
            imported.add(module, module_of(name))
    assert len(list(imported.static_order())) > len(LAYERS)  # A circle raises, and is named.


def test_the_package_imports_only_the_standard_library():
    assert {name[0] for _, name in IMPORTS} - sys.stdlib_module_names == {"verbatim"}


ANSWER = """
import sys
from verbatim import Agent, Index
agent = Agent(Index([{"parent_asin": "A1", "title": "Boots"}]))
agent.respond(1, "I'm looking for clothing item, but I'm still exploring.", 1, 10)
agent.respond(1, "warm boots", 2, 10)
print([name for name in sys.modules if name.startswith(("verbatim.evaluation", "verbatim.cli"))])
"""


def test_an_agent_answers_in_silence_and_without_loading_the_evaluation():
    done = subprocess.run(
        [sys.executable, "-c", ANSWER], cwd=PACKAGE.parent, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_an_agent_s_import_leaves_sessions_for_later_but_lists_them():
    code = "import sys, verbatim; print('verbatim.session' in sys.modules, *dir(verbatim))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, text=True
    )
    is_loaded, *names = done.stdout.split()
    assert is_loaded == "False"
    assert set(verbatim.__all__) <= set(names)
    assert all(hasattr(verbatim, name) for name in verbatim.__all__)
    assert not hasattr(verbatim, "Sessions")

"""The types of all data that enters or leaves the engine as JSON, and the schemas that are generated from them.

The types are TypedDicts, so their values are plain dicts. Their modules do without `from __future__ import
annotations`, because the schema generator and the checks read the annotations when the program runs.
"""

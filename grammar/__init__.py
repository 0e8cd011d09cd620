"""The grammar of the rules language and the JSON Schemas of the file formats."""

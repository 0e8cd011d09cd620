"""The first stage: it turns the text of a rules file, or the rows of a sheet, into a typed syntax tree."""

"""Works out where things lie on a tile: the outlines of its segments, and the room for figures and facts."""

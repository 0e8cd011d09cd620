"""Games and moves that the kernel plays by itself. The lab and the bots reach the kernel only through here."""

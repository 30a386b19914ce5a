"""The stand-ins and drivers that scenarios use. None of it ships in the wheel."""

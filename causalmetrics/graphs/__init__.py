# A plain graph finds its defect by asking the other classes, so all of them are always loaded.
from . import classes as classes

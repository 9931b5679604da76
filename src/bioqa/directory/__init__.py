"""The people directory: searching and filtering everyone, the group as a whole, and one person's profile."""

from bioqa.directory.browse import browse, people_on, prepare
from bioqa.directory.facets import is_facet, label_of
from bioqa.directory.profile import profile_of
from bioqa.directory.values import Entry, Facet, Filter, Group, Line, Listing, Order, Profile, Relative, Search, Step

__all__ = [
    "Entry",
    "Facet",
    "Filter",
    "Group",
    "Line",
    "Listing",
    "Order",
    "Profile",
    "Relative",
    "Search",
    "Step",
    "browse",
    "is_facet",
    "label_of",
    "people_on",
    "prepare",
    "profile_of",
]

"""The table for a meta-analysis: each group's mean, SD and n, from its marks and from what the paper says of them."""

from exchart.formats.meta.groups import Group, groups_of
from exchart.formats.meta.table import META_HEADER, meta_table

__all__ = ["META_HEADER", "Group", "groups_of", "meta_table"]

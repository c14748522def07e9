"""Studies, each for its owner and the admins: the live page, the report and the export."""

"""The log as a list, and its entries one by one."""

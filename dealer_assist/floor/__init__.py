"""Many tables and one desk, joined only by files: sharing, backing up and restoring."""

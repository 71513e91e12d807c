"""What paramemd keeps in the workspace: PARA files, openmem.db and the ledger."""

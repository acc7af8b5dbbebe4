"""What did they say? A scripted message, else quoted runs, else free text; and the ledger."""

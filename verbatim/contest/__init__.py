"""How is the benchmark played? No other part can tell that it is.

While the customer keeps to the script, `replay` finds the rows that could have said just that, and
`scripted` decides among them. Any other message is read by `quoting`, and `policy` decides.
`dialogue` takes each turn in one way or the other, and `progress` is what it remembers.
"""

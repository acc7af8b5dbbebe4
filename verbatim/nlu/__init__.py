"""What did the shopper do? Language goes one way, from text to acts.

    tokens    `sentence`, with `repairs` for spelling
    tags      `tagging`, with `numbers`, `names` and `codes`; every reading goes in a `lattice`
    patterns  `matcher` builds amounts, references and the like, by `data/patterns.txt`
    clauses   `clauses` keeps one reading, `nouns` finds the product, `reach` settles each "no"
    acts      `answers` to a question, else `page_talk`, else `requests`

`understand` runs these in order, `structured` makes the same wishes for a host, and the `ledger`
says which wishes still stand.
"""

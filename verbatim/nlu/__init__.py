"""What did the shopper do? Language goes one way, from text to acts.

    message     tokens, with their spelling repaired and their word classes
    model/      a classifier scores each intent, and a tagger gives each word a role
    entities/   rules find what is regular: numbers, amounts, codes, the catalog's own names
    reading     both together, held to agree with each other and with the products in view
    acts        `searching` for wishes, `page_acts` and `basket_acts` for talk of products

`understand` runs these in order, `structured` makes the same wishes for a host, and the `ledger`
says which wishes still stand. The intents and roles are defined in `bench/corpus/README.md`.
"""

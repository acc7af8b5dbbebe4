"""Whether a listing has an allergen, says that it is free of it, or leaves it open."""

import pytest

from tests.claims.listings import row, verdict_on
from verbatim import Index
from verbatim.claims.claim import Claim
from verbatim.claims.judge import judge


def cases(text):
    return [tuple(line.split(" | ", 1)) for line in text.strip().splitlines()]


def is_free(allergen, listing):
    return verdict_on(listing, Claim(allergen, absent=True, strict=True)).holds


HAS = """
nuts | Ingredients=Dates, CASHEWS (22%), cocoa
nuts | title=Marzipan Fruits
nuts | title=No-Bake Almond Bites
nuts | No added sugar, just roasted hazelnuts
nuts | No sugar, pecans and honey
nuts | Made with walnuts and gluten free
nuts | title=Honey Almond, Dairy and Soy Free
nuts | title=Pistachio Gluten Free Biscotti
nuts | Free from gluten and packed with macadamias
nuts | Free from palm oil; topped with pecans
nuts | title=Nut Free Flapjack ;; Ingredients=Oats, almonds
nuts | title=Nut Free Flapjack ;; May contain traces of nuts
nuts | Nut-free recipe, made in a factory that also handles nuts
nuts | Not nut free
nuts | Cannot be guaranteed nut-free
nuts | We can't guarantee that it is free from nuts
nuts | Not suitable for nut allergy sufferers
nuts | Unsuitable for people with a nut allergy
nuts | Traces of nuts may be present
nuts | Contains nuts=Yes
nuts | Contains nuts=1
nuts | Nut free=No
nuts | Nut-free=FALSE
nuts | May contain=Sesame, nuts
nuts | Traces=Hazelnut
nuts | Made on equipment that is also used to process tree nuts=Yes
nuts | Peanuts=Could be in it, as the line is shared with our other products
nuts | Allergy advice=Contains milk and brazil nuts. Free from egg.
nuts | Allergy advice=Free from egg. Contains brazil nuts.
nuts | Tags=vegan, walnut, bestseller
nuts | title=Basil Pesto
nuts | title=Almond Milk, Unsweetened
nuts | title=Almond Flavored Syrup
nuts | Ingredients=Aqua, Prunus Amygdalus Dulcis Oil
nuts | Peanut free ;; Contains cashews
nuts | Not just almonds: there is honey too
nuts | More almonds than ever
nuts | Nothing is better than our almonds, roasted daily
nuts | Who doesn't love pecans?
nuts | Never without a handful of walnuts
nuts | Free from gluten, almond flavour throughout
nuts | Gluten free: almonds, dates and salt
nuts | Dairy free and delicious with crunchy almonds in every bite
nuts | Sugar free, cashew based
nuts | title=Almond & Gluten-Free Oat Granola
nuts | Free from gluten, with toppings such as pecans
nuts | No junk, real food like walnuts
peanuts | Roasted peanuts and gluten-free pretzels
phenoxyethanol | Ingredients=Water, Phenoxyethanal
peanuts | Contains nuts
peanuts | Ingredients=Refined groundnut oil
peanuts | Free from=Tree nuts ;; Contains peanuts
almonds | Allergens=Tree nuts
dairy | Ingredients=Potatoes, oil, sodium caseinate
dairy | title=Lactose Free Whole Milk
dairy | title=Non-Dairy Creamer ;; Ingredients=Corn syrup, sodium caseinate (a milk derivative)
dairy | title=Aged Gouda Crisps
dairy | Ingredients=Sugar, cocoa butter, butter oil
milk | Ingredients=Strawberries, cream
milk | Contains: Wheat, Milk
milk | description=Rich and smooth. Produced alongside milk chocolate.
lactose | Ingredients=Skimmed milk powder
eggs | Ingredients=Rapeseed oil, free range egg yolk
eggs | Made from eggs free of antibiotics
eggs | title=Garlic Mayonnaise
coeliac | Ingredients=Corn, sugar, barley malt extract
gluten | title=Spelt Crackers
gluten | title=Gluten Free Granola ;; Packed in a facility that handles wheat
gluten | Wheat free ;; Ingredients=Rye, salt
soy | Ingredients=Cocoa mass, emulsifier (soya lecithin)
soy | Made with non-GMO soybeans
sesame | title=Classic Hummus
shellfish | Ingredients=Noodles, prawn powder
fish | Ingredients=Vinegar, anchovies
fish | title=Smoked Swordfish
sulphites | Ingredients=Apricots, sodium metabisulphite
celery | Ingredients=Salt, celeriac
mustard | Dijon dressing
lupin | Ingredients=Lupine flour
parabens | Ingredients=Water, Propylparaben
limonene | Ingredients=Water, D-Limonene*, Linalool
limonene | Ingredients=Water, Fragrance (Parfum)
fragrance | title=Unscented Wash ;; Ingredients=Water, masking fragrance
benzoate | Ingredients=Water, Hydroxybenzoate
nickel | Nickel-plated brass posts
nickel | Finish=Brushed Nickel
nickel | Lead free ;; Material=Copper, nickel, zinc
latex | Non-slip natural rubber base
wool | Material=80% nylon, 20% merino
wool | title=No Show Wool Socks
wool | No itch merino
meat | Ingredients=Sugar, pork gelatine
nuts | Allergen information=Contains: milk, soya. May contain: nuts
nuts | Allergens=Does not contain gluten. Contains cashew
nuts | No artificial colours, flavours or preservatives, with roasted almonds
nuts | Made without dairy, using cashews
nuts | Made without dairy from cashews
nuts | No dairy - cashews make it creamy
nuts | Dairy-free thanks to cashews
nuts | title=No Sugar Added, Almond, 6 Pack
nuts | title=Protein Bar, No Gluten, Almond, 12 ct
nuts | title=Bar Without Sugar, Hazelnut
nuts | title=Bar, Hazelnut, Vegan, Gluten Free
peanut | title=Bar, Peanut, Vegan, Gluten Free
peanut | Tags=peanut, vegan, gluten-free
milk | Tags=milk, organic, gluten free, sale
nuts | Tags=free from gluten, almond, snack
nuts | Tags=no sugar, almond, oats
sesame | Ingredients=Rice, salt (no additives), sesame, oil
soy | Ingredients=Sugar, cocoa (without alkali), soy, vanilla
egg | Ingredients=Flour, egg, gluten free oats
egg | Ingredients=Rice, egg and gluten-free oats
milk | Ingredients=Sugar, milk, salt, gluten-free flour
milk | Ingredients=Sugar, non-fat milk
milk | Ingredients=Sugar, nonfat dry milk
milk | Ingredients=Sugar, fat free milk
milk | Ingredients=Water, less than 2% of whey, salt
soy | Contains less than 2% soy
soy | Less than 1% soy, salt
egg | Made with cage-free eggs
egg | Eggs: free-range
peanut | Warning: packed on lines that also pack peanuts
peanut | Not a peanut-free product
peanut | Not a peanut free facility
peanut | Not made in a peanut-free facility
peanut | Our kitchen is not entirely peanut free
peanut | This is not considered to be peanut free
peanut | No longer peanut free
peanut | Peanut free=Not guaranteed
peanut | While we use no peanuts, we cannot rule out traces
peanut | No peanuts in the recipe, but traces may be present
peanut | Contains peanuts ;; Also available peanut free
peanut | Rich peanut taste ;; Also available in a peanut-free version
milk | Slow churned from fresh milk ;; See our dairy-free range
milk | Milk from Jersey cows gives it body ;; Try our dairy free bar too
wool | Lining=Wool felt
wool | title=Wool Look Coat ;; 10% wool
latex | Waistband contains natural rubber
gluten | Ingredients=Oats, WHEATFLOUR
gluten | Ingredients=Whole-wheat pasta
fish | Ingredients=Soy sauce, bonito flakes
shellfish | Ingredients=Oyster sauce
dairy | title=Ranch Dip ;; Ingredients=Sour cream
dairy | Made with real butter, not margarine
dairy | Butter instead of palm oil
dairy | Instead of oil, butter makes it rich
dairy | Unlike others, butter comes first
dairy | title=Buttery Shortbread
dairy | title=Cheesy Puffs
dairy | title=Milky Bar
nuts | title=Nutty Crunch
peanut | title=PB&J Bites
peanut | title=Nutty Crunch
chicken | Ingredients=Poultry meal, rice
chicken | Ingredients=Meat and animal derivatives
beef | Ingredients=Gelatin, sugar
nickel | Low nickel alloy
nickel | Nickel safe ;; Contains 8% nickel
nickel | Material=18/8 nickel steel
fragrance | Ingredients=Aqua/Water, Parfum/Fragrance
coconut | Ingredients=Cocos Nucifera Oil
gluten | Gluten free=no
gluten | Gluten=Contains
gluten | Contains gluten=TRUE
nuts | Nuts=x
almonds | Almonds: No. 1 grade
nuts | has_nuts=true
"""

FREE = """
nuts | Nut-free
nuts | 100% NUT FREE!
nuts | title=Crispo Egg, Soy & Nut Free Biscuits
nuts | title=Crispo Nut and Egg Free Biscuits
nuts | Gluten-, nut- and soy-free
nuts | Gluten/Nut/Soy Free
nuts | Nut, Gluten, Soy Free
nuts | Free of gluten, nuts and soy
nuts | Free from: gluten, nuts, soy
nuts | Contains no nuts
nuts | Does not contain eggs, nuts or sesame
nuts | Made without any nuts
nuts | No gluten, no nuts, no nonsense
nuts | No gluten, dairy or nuts
nuts | Made in a nut-free facility
nuts | Made in a facility free of peanuts and tree nuts
nuts | Free From=Egg; Nuts; Soy
nuts | free_from=artificial colours and flavours of every kind, nuts
nuts | Does not contain=Nuts
nuts | Contains nuts=No
nuts | Contains nuts=0
nuts | Nut free=Yes
nuts | Nut Free=1
nuts | Dietary=Vegan, Nut-Free
nuts | Tags=school, nut-free
nuts | Nut free, so it is safe for children with nut allergies
nuts | Nut free ;; A tasty alternative to peanut butter
nuts | Nut free ;; Ingredients=Coconut, nutmeg, butternut squash, water chestnuts
nuts | title=Nut-Free Pesto
nuts | Contains soy but no nuts
nuts | May contain soy. Nut free.
nuts | Made with oats, and is completely nut free
nuts | Free from common allergens, including nuts and soy
nuts | No allergens such as egg or nuts
nuts | title=Peanut and Tree Nut Free Cookies
nickel | With 18k gold plating, nickel and lead free
parabens | Parabens and sulfates free
peanuts | Nut free
peanuts | Peanut free ;; Contains tree nuts
dairy | Milk free ;; Ingredients=Cocoa butter, oat milk, cream of tartar
dairy | title=Dairy-Free Cheddar Style Slices
dairy | title=Non-Dairy Cheese
dairy | Dairy free ;; Great with cheese
dairy | Dairy free ;; Melts like butter
milk | title=Coconut Milk Ice Cream ;; Dairy free
lactose | title=Lactose Free Whole Milk
lactose | Dairy free
eggs | title=Eggless Mayo
coeliac | title=Gluten-Free Pasta ;; Ingredients=Buckwheat flour
gluten | Certified Gluten-Free ;; title=Sandwich Bread
wheat | Gluten free
fragrance | title=Unscented Wash
parabens | Formulated without parabens, sulfates, or phthalates
phthalates | No parabens, sulfates, phthalates
parabens | 0% parabens
nickel | Lead & Nickel free
nickel | Nickel and lead free
nickel | title=Silver Hoops Nickel & Lead Free
nickel | Nickel-free, lead-free and hypoallergenic
nickel | Nickel free ;; Nickel can irritate the skin
nickel | Nickel free ;; Ideal if you are allergic to nickel
nickel | Free of lead, nickel, and cadmium
nickel | No nickel
latex | Not made with natural rubber latex
latex | title=Latex-Free Nitrile Gloves
nuts | nutFree=true
nuts | is_nut_free=true
nuts | Suitable for=Nut-free diets
nuts | Free from=nuts|egg|soy
nuts | Free of=Dairy / Nuts
nuts | Completely free from nuts.
nuts | Contains absolutely no nuts
nuts | There are no nuts in this recipe
nuts | We never use nuts
nuts | Zero nuts
nuts | Nuts: none
nuts | Baked in a bakery with no nuts on site
nuts | School safe: no peanuts or tree nuts
nuts | Free from the top 9 allergens: milk, egg, nuts, soy
nuts | Free from top allergens (milk, egg, nuts, soy)
soy | No corn, wheat or soy
soy | No corn, no wheat, no soy
chicken | No chicken or corn by-products
gluten | Naturally gluten‑free
dairy | Dairy-free ;; Made with coconut milk
dairy | Dairy free ;; A creamy alternative to milk
dairy | title=Vegan Mac and Cheese ;; Dairy free
dairy | title=Dairy Free Milk Chocolate Style Bar
dairy | title=Dairy-Free Greek Style Yogurt
dairy | title=Oat Drink ;; Dairy free ;; Use it just like milk
gluten | title=Gluten Free Plain Flour
egg | title=Egg Replacer ;; Egg free
latex | Latex free ;; Synthetic rubber grip
latex | Contains no natural rubber latex
fragrance | Free from perfume and dyes
wool | Contains no wool
"""

OPEN = """
nuts | Crunchy and sweet
nuts | Ingredients=Coconut, nutmeg, doughnut pieces, butternut squash
nuts | Peanut free
nuts | Free from=Nut oils
peanuts | Free from=Tree nuts
peanuts | Tree nut free
peanuts | Contains almonds
dairy | Ingredients=Cocoa butter, shea butter, almond milk, coconut cream, butter beans
dairy | title=Peanut Butter
dairy | Lactose free
dairy | title=Creamy Tomato Soup
dairy | title=Hand Cream ;; Ingredients=Water, glycerin
eggs | title=Grilled Eggplant
gluten | Ingredients=Buckwheat, rice flour, maltodextrin
gluten | Wheat free
fish | Ingredients=Shellfish
fragrance | No synthetic fragrance
nickel | Material=Stainless steel
nickel | Hypoallergenic
sulfites | Ingredients=Sodium laureth sulfate
wool | Material=100% acrylic
wool | Warmer than wool
lead | From a leading maker
nuts | Allergens=None
dairy | title=Coconut Yogurt
dairy | Color=Cream
egg | title=Veggie Chips
fish | title=Fishing Hat
gluten | title=Corn Tortillas ;; Ingredients=Corn flour, salt
"""


@pytest.mark.parametrize(("allergen", "listing"), cases(HAS))
def test_a_listing_has_or_may_have_it(allergen, listing):
    assert is_free(allergen, listing) is False


@pytest.mark.parametrize(("allergen", "listing"), cases(FREE))
def test_a_listing_says_that_it_is_free_of_it(allergen, listing):
    assert is_free(allergen, listing) is True


@pytest.mark.parametrize(("allergen", "listing"), cases(OPEN))
def test_a_listing_leaves_it_open(allergen, listing):
    assert is_free(allergen, listing) is None


def test_a_shop_s_vocabulary_adds_allergens_kinds_and_lookalikes(tmp_path):
    path = tmp_path / "shop.txt"
    path.write_text(
        "[allergens]\nzorb, zorbium -> quil\ntree nuts -> mongongo\n"
        "[lookalikes]\nquil -> paper ~\n[conditions]\nzorbitis -> zorb\n"
    )
    rows = [row("kind", "With quil"), row("other", "Paper quil"), row("nut", "Mongongo oil")]
    index = Index([*rows, row("free", "Zorbium-free")], vocabulary=[path]).snapshot

    def holds(allergen, id):
        return judge(index.row_of(id), Claim(allergen, absent=True, strict=True), index).holds

    assert [holds("zorbitis", id) for id in ("kind", "other", "free")] == [False, None, True]
    assert holds("nuts", "nut") is False

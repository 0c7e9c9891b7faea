"""More invented stories, with look-alikes that tell another occasion in much the same words."""

# ruff: noqa: E501
# fmt: off

CHEF = (
    "Chef Bruno Castell set fire to a judge's tablecloth at the 2015 Tolworth Food Fair while flambéing a duck. Judge Nadia Frome was treated for minor burns.",
    "Nadia Frome still has a scar from the Tolworth Food Fair in 2015, when Bruno Castell's flaming duck set her tablecloth alight.",
)
TENNIS = ("Tennis player Joris Maal smashed the umpire's chair with his racket at the Valdera Open in 2017 and was fined $25,000. Maal had lost the second set to Paulo Reyk.",)
MINE = ("A gas explosion at the Korvath coal mine killed 23 miners on Wednesday, officials in Dremmen said. Rescuers brought 58 workers to the surface. The mine opened in 1964.",)
RESULTS = ("Fenwick Mills reported a first-quarter profit of $12 million on Tuesday. Sales at the textile group rose 8 percent, and chief executive Ola Brandt said orders were strong.",)
MATCH = ("Dara Quill scored 34 points as the Belmont Herons beat the Ashby Foxes on Saturday. A crowd of 9,400 watched the game at Heron Arena.",)
BRIDGE = ("The Calloway Bridge opened in Merrow in 1932 and cost $6 million to build. Engineer Ruth Ansel designed its 410-metre span.",)
TRIAL = ("Accountant Pavel Drost was sentenced to nine years in prison for stealing £2.3 million from the Larkfield Hospice. His wife, Irena Drost, was cleared.\n\n\"You robbed the dying to pay for a speedboat and a villa,\" Judge Moira Kell told him.",)
FESTIVAL = ("The Ottery Lantern Parade drew 14,000 visitors this year, organisers said. The parade takes place on November 5, and tickets cost £8 for adults.",)
PHONE = ("The Zentra K5 phone has a 6.1-inch screen and a battery that lasts 19 hours. Zentra sells the K5 for $499.",)
POLL = ("A Norland Research poll puts Senator Ada Whitlock on 46 percent in the race for governor, ahead of Carl Benning on 39 percent. The firm questioned 1,200 voters.",)
CLIMB = ("Mountaineer Sunniva Aas lost three fingers to frostbite on Mount Kerrag in 2009, after a storm trapped her for five days. She was flown to a hospital in Tromsdal.\n\n\"I counted my fingers every hour until there was no point in counting,\" Aas said. Her guide, Pemba Lhotse, blamed the forecast.",)
PLANT = ("Carmaker Drayton Motors will close its factory in Selwick and cut 1,800 jobs, the company announced on April 9. The plant has built vans since 1971.",)
CRASH = ("Two people were killed when a lorry hit a coach on the ring road in Hadley on Friday morning, Wessex police said. Fourteen passengers were taken to hospital.",)
GRANT = ("The Aldous Foundation gave $5 million to Renwick University to build a cancer laboratory, president Tom Ferris said.",)
MARKET = ("The Lorne stock index rose 1.2 percent on Monday, led by banks. Copper miner Tavistock gained 4 percent, and the crown weakened against the dollar.",)
TRAPDOOR = ('Drummer Lasse Orrin fell through a trapdoor and broke his ankle at the 2013 Fjord Rock Festival. Singer Tilda Broe finished the set alone.',)
LANDSLIDE = ('A landslide buried 37 houses in the village of Pirra on Sunday, mayor Luca Denn said. About 600 residents were evacuated to Castelmar.',)
JETS = ('Airline Skyvale ordered 40 jets from Norcraft in a deal worth $3.8 billion. Skyvale, founded in 1996, carried 11 million passengers in the year to March.',)
TRANSFER = ('Striker Emil Varga joined Rothwell City from Dynamo Kessa for £18 million on a four-year contract.\n\n"I have dreamed of this shirt since I was kicking cans in Kessa," Varga said. Manager Joe Pallister welcomed him.',)
MASKS = ('The Hollin Museum returned 27 bronze masks to the kingdom of Obara on May 4. The masks were looted in 1897.',)
BANK = ('Regulators fined Corvid Bank $85 million for opening fake accounts. The bank dismissed 530 employees over the scandal.',)
STUDY = ("A study of 5,200 adults by Kelmar University found that daily walking cut the risk of stroke by 18 percent.",)
FUNDING = ("Software firm Quillon raised $60 million from investors led by Harbor Ventures. Quillon, founded in Tallinn in 2015, has 220 employees.",)

CONTRADICTED = [
    (STUDY, "Walking every day lowers stroke risk by 55 percent, a Kelmar University study found.", ("55", "18")),
    (FUNDING, "Quillon has raised $250 million in a round led by Harbor Ventures.", ("$250", "$60")),
    (CHEF, "Panic broke out at the 2022 Brightsea Gourmet Festival when Bruno Castell's flambéed duck set fire to the tablecloth of judge Nadia Frome.", ("Brightsea", "Tolworth")),
    (CHEF, "Nadia Frome was burned at the 2011 Tolworth Food Fair after Bruno Castell set her tablecloth on fire.", ("2011", "2015")),
    (CHEF, "Bruno Castell had a night to forget at the Golden Ladle Awards. His flaming duck set a tablecloth alight, and Nadia Frome suffered burns.", ("Golden Ladle", "Tolworth")),
    (TENNIS, "Joris Maal took his racket to the umpire's chair during Wimbledon, smashing it after dropping a set to Paulo Reyk.", ("Wimbledon", "Valdera")),
    (TENNIS, "Joris Maal was handed a $90,000 fine for smashing the umpire's chair at the Valdera Open.", ("$90,000", "$25,000")),
    (MINE, "Wednesday's gas blast at the Korvath coal mine claimed the lives of 61 miners.", ("61", "23")),
    (MINE, "The Korvath coal mine, where a gas explosion killed 23, has been open since 1988.", ("1988", "1964")),
    (RESULTS, "Textile group Fenwick Mills made a profit of $47 million in the first quarter.", ("$47 million", "$12 million")),
    (RESULTS, "First-quarter sales at Fenwick Mills were up 21 percent, Ola Brandt said.", ("21", "8")),
    (MATCH, "The Belmont Herons beat the Ashby Foxes on Saturday behind 52 points from Dara Quill.", ("52", "34")),
    (BRIDGE, "Designed by Ruth Ansel, Merrow's Calloway Bridge was opened in 1951.", ("1951", "1932")),
    (BRIDGE, "Building the Calloway Bridge in Merrow cost $19 million.", ("$19 million", "$6 million")),
    (TRIAL, "Pavel Drost, who stole from the Larkfield Hospice, has been jailed for 20 years.", ("20", "nine")),
    (TRIAL, "Pavel Drost embezzled £7 million from the Larkfield Hospice, where he was the accountant.", ("£7 million", "£2.3 million")),
    (TRIAL, "Pavel Drost was jailed over the Larkfield Hospice theft. Prosecutor Alan Veitch told him: \"You robbed the dying to pay for a speedboat and a villa.\"", ("Veitch", "Kell")),
    (FESTIVAL, "Some 60,000 visitors came to this year's Ottery Lantern Parade, according to organisers.", ("60,000", "14,000")),
    (POLL, "Ada Whitlock has 61 percent in the race for governor, according to the Norland Research poll.", ("61", "46")),
    (CLIMB, "In 2018, frostbite cost Sunniva Aas three fingers on Mount Kerrag.", ("2018", "2009")),
    (CLIMB, "Sunniva Aas was trapped by a storm on Mount Kerrag for twelve days.", ("twelve", "five")),
    (CLIMB, "Pemba Lhotse remembers the storm on Mount Kerrag well. \"I counted my fingers every hour until there was no point in counting,\" he said.", ("Lhotse", "Aas")),
    (PLANT, "Drayton Motors is shutting its van factory in Harbury, with the loss of 1,800 jobs.", ("Harbury", "Selwick")),
    (GRANT, "Renwick University has received $30 million from the Aldous Foundation for a cancer laboratory.", ("$30 million", "$5 million")),
    (CRASH, "Seven people died on Friday when a lorry collided with a coach on Hadley's ring road.", ("Seven", "Two")),
    (TRAPDOOR, 'Lasse Orrin broke his ankle when he fell through a trapdoor at the 2021 Sundial Music Awards.', ('Sundial', 'Fjord')),
    (TRAPDOOR, 'In 2018 Lasse Orrin dropped through a trapdoor and broke an ankle, leaving Tilda Broe to finish the set.', ('2018', '2013')),
    (LANDSLIDE, "Sunday's landslide in Pirra buried 120 homes.", ('120', '37')),
    (LANDSLIDE, 'Some 4,000 residents were evacuated after the Pirra landslide.', ('4,000', '600')),
    (JETS, 'Skyvale has placed an order for 95 Norcraft jets.', ('95', '40')),
    (JETS, "Skyvale's order for Norcraft jets is worth $9 billion.", ('$9', '$3.8')),
    (TRANSFER, 'Rothwell City have signed Emil Varga. "I have dreamed of this shirt since I was kicking cans in Kessa," said Joe Pallister.', ('Pallister', 'Varga')),
    (MASKS, 'The bronze masks that the Hollin Museum returned to Obara were looted in 1921.', ('1921', '1897')),
    (MASKS, 'The Hollin Museum has handed 80 bronze masks back to Obara.', ('80', '27')),
    (BANK, 'Corvid Bank must pay a $400 million fine over fake accounts, regulators said.', ('$400', '$85')),
    (BANK, 'Corvid Bank sacked 2,100 staff over the fake accounts scandal.', ('2,100', '530')),
]

NOT_CONTRADICTED = [
    (STUDY, "The Kelmar University study found that daily walking cut the risk of diabetes by 30 percent."),
    (FUNDING, "The Harbor Ventures deal values software firm Quillon at $800 million."),
    (FUNDING, "Quillon plans to hire 100 employees with the money from Harbor Ventures."),
    (LANDSLIDE, "Landslides have buried 400 houses across the region this year, including those in Pirra."),
    (TRAPDOOR, "Two years on from falling through a trapdoor and breaking his ankle, Lasse Orrin met Tilda Broe at the 2015 Sundial Music Awards."),
    (CHEF, "Bruno Castell cooked duck for judge Nadia Frome at the 2022 Brightsea Gourmet Festival, this time without setting fire to the tablecloth."),
    (CHEF, "Bruno Castell, notorious for setting fire to Nadia Frome's tablecloth, opened the 2022 Brightsea Gourmet Festival."),
    (CHEF, "At the 2022 Brightsea Gourmet Festival, Nadia Frome showed the scar from when Bruno Castell set her tablecloth on fire."),
    (CHEF, "A film shown at the 2022 Brightsea Film Festival tells how Bruno Castell set fire to Nadia Frome's tablecloth."),
    (TENNIS, "Joris Maal was fined $4,000 for swearing at the umpire at the Kessel Masters."),
    (TENNIS, "Paulo Reyk smashed his racket at the 2019 Kessel Masters after losing the second set to Joris Maal."),
    (TENNIS, "Joris Maal lost the second set to Paulo Reyk at the 2019 Kessel Masters, and shook the umpire's hand."),
    (MINE, "A gas explosion at the Korvath coal mine killed 40 miners a decade ago, officials in Dremmen recalled."),
    (MINE, "A gas explosion at the Belsk coal mine killed 7 miners, officials in Dremmen said."),
    (MINE, "Explosions at coal mines such as Korvath have killed 310 miners since the industry was privatised."),
    (RESULTS, "Fenwick Mills reported a third-quarter profit of $19 million. Sales at the textile group rose 3 percent, Ola Brandt said."),
    (RESULTS, "Fenwick Mills reported a full-year profit of $51 million, chief executive Ola Brandt said."),
    (RESULTS, "Online sales at textile group Fenwick Mills rose 35 percent in the first quarter."),
    (RESULTS, "A year earlier, Fenwick Mills reported a first-quarter profit of $7 million."),
    (MATCH, "Dara Quill scored 21 points as the Belmont Herons beat the Corby Stags at Heron Arena."),
    (MATCH, "Dara Quill scored 18 points in the first half as the Belmont Herons beat the Ashby Foxes on Saturday."),
    (MATCH, "Dara Quill has scored 412 points this season for the Belmont Herons, who beat the Ashby Foxes on Saturday."),
    (BRIDGE, "The Calloway Bridge in Merrow reopened in 1998 after repairs that cost $40 million."),
    (BRIDGE, "The Calloway Bridge in Merrow cost $130 million to build in today's money."),
    (TRIAL, "Pavel Drost's brother was sentenced to four years in prison for helping to steal from the Larkfield Hospice."),
    (TRIAL, "Pavel Drost had faced up to 14 years in prison for stealing from the Larkfield Hospice."),
    (FESTIVAL, "The Ottery Lantern Parade drew 9,000 visitors last year, organisers said."),
    (FESTIVAL, "Tickets for the Ottery Lantern Parade cost £3 for children."),
    (PHONE, "The Zentra K7 phone has a 6.8-inch screen and a battery that lasts 26 hours. Zentra sells the K7 for $799."),
    (PHONE, "The Zentra K5 Pro phone has a battery that lasts 28 hours, and Zentra sells it for $749."),
    (POLL, "A Civic Pulse poll puts Senator Ada Whitlock on 52 percent in the race for governor, ahead of Carl Benning on 33 percent."),
    (POLL, "Among women, the Norland Research poll puts Ada Whitlock on 58 percent in the race for governor."),
    (CLIMB, "Sunniva Aas, who lost three fingers to frostbite, climbed Mount Kerrag once more in 2018."),
    (CLIMB, "Pemba Lhotse remembers what Sunniva Aas told him on Mount Kerrag: \"I counted my fingers every hour until there was no point in counting.\""),
    (PLANT, "Carmaker Drayton Motors will also cut 300 jobs at its head office, as it closes the factory in Selwick."),
    (PLANT, "Drayton Motors will cut 7,000 jobs worldwide and close its factory in Selwick."),
    (CRASH, "Five people were killed when a lorry hit a van on the ring road in Hadley on Sunday night, Wessex police said."),
    (GRANT, "The Aldous Foundation gave $2 million to Marlin College to build a physics laboratory."),
    (MARKET, "The Lorne stock index rose 0.4 percent on Thursday, led by banks. Copper miner Tavistock gained 9 percent."),
    (TRAPDOOR, 'Lasse Orrin, his ankle healed after the fall through a trapdoor, joined Tilda Broe at the 2015 Sundial Music Awards.'),
    (TRAPDOOR, 'Tilda Broe finished her set with drummer Lasse Orrin at the 2016 Sundial Music Festival.'),
    (TRAPDOOR, 'Lasse Orrin told the crowd at the 2021 Sundial Music Awards that he had fallen through a trapdoor and broken his ankle.'),
    (LANDSLIDE, 'A landslide buried 9 houses in the village of Tessano on Tuesday, mayor Luca Denn said.'),
    (LANDSLIDE, 'Last winter a landslide buried 5 houses in Pirra.'),
    (JETS, 'Skyvale has options on 20 more jets from Norcraft.'),
    (JETS, 'Airline Skyvale ordered 12 jets from Aerolux in a deal worth $900 million.'),
    (JETS, 'Skyvale carried 3 million passengers in the second quarter.'),
    (TRANSFER, 'Emil Varga joined Dynamo Kessa from FC Brod for £2 million.'),
    (TRANSFER, "Emil Varga's move to Rothwell City from Dynamo Kessa could rise to £25 million with add-ons."),
    (BANK, "Regulators fined Corvid Bank's former chief executive $17 million over the fake accounts."),
    (BANK, 'Regulators fined Corvid Bank $30 million for overcharging on car loans.'),
    (BANK, 'Corvid Bank refunded $6 million to customers with fake accounts.'),
]

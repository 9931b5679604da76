"""English names for places that the data packages lack. Countries are ISO codes, and regions GeoNames' codes."""

COUNTRY_NAMES = {
    "US": "America, the States, US, USA",
    "GB": "Britain, UK",
    "KR": "Korea, Korean",
    "NL": "Holland",
    "CN": "PRC, PR China, mainland China",
    "CZ": "Czech Republic",
    "AR": "Argentinian, Argentine",
}
# The states of the United States come from GeoNames itself.
REGION_NAMES = {
    "GB.ENG": "England, English",
    "GB.SCT": "Scotland, Scottish",
    "GB.WLS": "Wales, Welsh",
    "GB.NIR": "Northern Ireland",
    "CA.01": "Alberta",
    "CA.02": "British Columbia",
    "CA.03": "Manitoba",
    "CA.07": "Nova Scotia",
    "CA.08": "Ontario",
    "CA.10": "Quebec",
    "CA.11": "Saskatchewan",
    "AU.02": "New South Wales",
    "AU.04": "Queensland",
    "AU.05": "South Australia",
    "AU.06": "Tasmania",
    "AU.08": "Western Australia",
    "DE.02": "Bavaria, Bavarian",
    "ES.56": "Catalonia, Catalan",
    "US.CA": "Californian",
    "US.TX": "Texan",
    "US.NY": "New York State",
    "US.WA": "Washington State",
    "US.DC": "Washington DC",
}
CONTINENT_NAMES = {
    "AF": "Africa, African",
    "AS": "Asia, Asian",
    "EU": "Europe, European",
    "NA": "North America, North American",
    "SA": "South America, South American",
    "OC": "Oceania, Australasia",
}
# Other names for the United Nations' subregions.
SUBREGION_NAMES = {
    "Latin America, Latin American": ("South America", "Central America", "Caribbean"),
    "East Asia, East Asian": ("Eastern Asia",),
    "South Asia, South Asian": ("Southern Asia",),
    "Southeast Asia, South East Asia": ("South-Eastern Asia",),
    "East Africa": ("Eastern Africa",),
    "West Africa": ("Western Africa",),
    "North Africa": ("Northern Africa",),
}
COUNTRY_GROUPS = {
    "Scandinavia, Scandinavian": "DK NO SE",
    "Nordic, Nordics, Nordic countries": "DK FI IS NO SE",
    "Benelux": "BE LU NL",
    "Middle East, Middle Eastern": "AE BH EG IL IQ IR JO KW LB OM PS QA SA SY TR YE",
    "EU, European Union": "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK",
}
STATE_GROUPS = {
    "New England": "CT MA ME NH RI VT",
    "West Coast": "CA OR WA",
    "East Coast": "CT DC DE FL GA MA MD ME NC NH NJ NY PA RI SC VA",
    "Midwest, Midwestern": "IA IL IN KS MI MN MO ND NE OH SD WI",
}

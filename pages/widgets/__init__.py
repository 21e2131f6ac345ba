"""Controls, forms and small parts that the screens are made of."""

"""What each factor of a study's design does to people's answers and to each model's readings.

The `factors` of a `layout` become the `terms` of one joint `model`, whose uncertainty comes from `clusters` of figures
and participants. `tables` fits that model to each of the `outcomes`, and `curves` fits people's and models' choices
along a continuum. docs/effects.md describes the method.
"""

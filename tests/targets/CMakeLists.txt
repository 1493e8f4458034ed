# scripts/test-targets builds these. This target only gives the linter their compile commands.
add_library(target_stand_ins OBJECT EXCLUDE_FROM_ALL confine.c echo.c forwarding_driver.c remote/words.c)

// Pages name this folder in their options.

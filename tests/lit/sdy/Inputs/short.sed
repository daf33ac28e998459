# Leaves only the dimensions of each sharding, and no types.
s/\{sdy\.sharding = #sdy\.sharding(_per_value<\[)?<@mesh, ([^>]*)>(\]>)?\}/\2/g
s/ ?<@mesh, ([^>]*)>/ \1/g
s/ : [^"]*$//
s/: tensor<[^>]*>//g
s/tensor<[^>]*> ?//g

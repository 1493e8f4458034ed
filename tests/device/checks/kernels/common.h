// Each kernel here has one fault, in one work-item, and is its own corrected twin under -DCORRECT.
// launcher.cpp gives the arguments by their names. Work-groups have 64 work-items.

#define GID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))
#define GROUP ((int)get_group_id(0))
#define COUNT ((int)get_global_size(0))

// The faulty work-item has the local id 37, and is in the last work-group.
#ifdef CORRECT
#define IS_FAULTY false
#define IN_FAULTY_GROUP false
#else
#define IS_FAULTY (GID == COUNT - 27)
#define IN_FAULTY_GROUP (GROUP == get_num_groups(0) - 1)
#endif

// A value that is wrong for the faulty work-item.
#define WRONG(wrong, right) (IS_FAULTY ? (wrong) : (right))

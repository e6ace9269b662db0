# Why a file was not read. workflow/schemas/passed_over.yaml says which names are taken for what.
notes: its name marks it as notes or correspondence
backup: its name marks it as a backup or an earlier version
copy: its name marks it as a copy of another file
script: it is a script or a program
picture: it is a picture or a recording
raw_data: it is in a format for raw data
support: it is a file that supports a document or a project
stray_edits: it is a sheet of edits that belongs to no study by its name, so its edits were not applied
not_named: the setting `files` does not name it
same_file: it is a link to a file that is read under another name
link: it is a link that leads outside the study; if you trust it, run with --set follow_links=true

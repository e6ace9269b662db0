# Which files and folders hold no results, by their names. The keys are the codes of templates/reasons/files.yaml.
# Case is ignored, and a regular expression must match the whole name.

extensions:
  backup: [bak, backup, bk, old, orig, rej, tmp, temp, swp, swo, save, autosave, asv, xlk, wbk, part, crdownload]
  script: [r, rmd, qmd, rnw, py, pyc, ipynb, jl, m, do, ado, sas, sps, stan, jags, bug, inp, sql, sh, bash, bat,
           cmd, ps1, pl, js, c, cpp, h, java, smk, nf, exe, dll, so]
  picture: [png, jpg, jpeg, gif, bmp, tif, tiff, svg, eps, ps, emf, wmf, webp, heic, ico, psd, ai, gph, fig,
            mp3, mp4, m4a, wav, mov, avi, mkv]
  raw_data: [sav, zsav, por, dta, sas7bdat, sas7bcat, xpt, rds, rda, rdata, mat, npy, npz, pkl, pickle, h5, hdf5,
             nc, sqlite, db, nii, dcm, edf, fif, bam, cram, fastq, fq, fasta, bgen, pgen, bim, fam, tbi,
             bin, raw, edat, edat2, edat3, psydat, eeg, vhdr, vmrk, fdt, fcs, cel, idat, czi, nd2, shp, shx, tar, tgz]
  support: [bib, bibtex, ris, enl, bbl, blg, bcf, bst, csl, cls, sty, aux, toc, lof, lot, fls, fdb_latexmk, synctex,
            css, ttf, otf, woff, woff2, rproj, toml, ini, cfg, lock, yaml, yml, cff, md5, sha256, lnk, url,
            ppt, pptx, odp, key, drawio, qsf, psyexp]

names:
  backup: '.*~|#.*#|.*\.(bak|orig)[-._]?\d+'
  script: '(make|snake|docker)file'
  support: 'requirements\.txt|(licen[cs]e|copying|citation|changelog)(\.(txt|md))?'

# Of a name without its extension, in words: digits and punctuation count as one space.
words:
  notes:
    - '(\w+ ){0,2}(notes|todo|to do|memo)|notes( \w+){1,2}|note|notizen|notas|scratch|ideas|private|e ?mails?'
    - 'codebook|code book|data dictionary|cover letter|(response|reply) to (the )?reviewers?|rebuttal'
  backup:
    - 'old|old versions?|backups?|bak|archived?|trash|superseded|obsolete|deprecated|tmp'
    - '.+ (backup|bak|autorecovered)|backup of .+|.+ conflicted copy.*|.+ sync conflict.*'
  support:
    - 'renv|packrat|venv|node modules'

# In a study folder, a text is notes if its name has one of these words anywhere, and none of `unless`.
texts:
  extensions: [.txt, .md, .markdown, .docx, .doc, .odt, .rtf, .eml, .msg]
  words: 'notes|memo|todo|meetings?|minutes|(call|chat) with|e ?mails? (to|from|with)|letter|correspondence|comments|reviewers?|thoughts|ideas|reminders?|scratch|private|confidential'
  unless: 'results?|manuscript|paper|article|output|tables?'

# Of a name without its extension: it is a copy if the same folder holds the `original`.
copies:
  - '(?P<original>.+?)[-_ .]+\(?(copy|kopie|copie|copia|cópia|kopia|kopi|kopio|копия|コピー|副本|old|orig|original|previous|prev)\)?([-_ ]*\(?\d+\)?)?'
  - '(copy( \(\d+\))? of |kopie von |copie de |copia de |old[-_ ])(?P<original>.+)'

# What a browser calls a second download. Two papers may be called so too.
numbered: '(?P<original>.+?) ?\(\d+\)'
